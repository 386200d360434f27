"""Plain combatants, drawn at random."""


def random_attack(rng):
    attack = {
        "damage": f"{rng.randint(1, 2)}d{rng.choice([4, 6, 8])}{rng.randint(-1, 4):+}",
        "type": rng.choice(["slashing", "fire"]),
        "count": rng.randint(1, 2),
        "magical": rng.random() < 0.3,
        "extra": rng.choice(
            [[], [], ["1d4 fire"], [{"damage": "1d6", "save": "con", "dc": 12, "half": True}]]
        ),
    }
    if rng.random() < 0.25:
        return attack | {"save": "dex", "dc": rng.randint(10, 16), "half": rng.random() < 0.5}
    features = [
        *({}, {"lucky": True}, {"crit_range": 18}, {"crit_extra": "1d8"}, {"on_miss": 2}),
        *({"to_hit_dice": "1d4"}, {"elven_accuracy": True}, {"material": "silver"}),
    ]
    edge = rng.choice([{}, {"advantage": True}, {"disadvantage": True}])
    return attack | {"to_hit": rng.randint(2, 7)} | edge | rng.choice(features)


def random_creature(rng, name):
    attacks = [random_attack(rng) for _ in range(rng.randint(1, 2))]
    defences = [
        *({}, {"resistances": "fire"}, {"vulnerabilities": "fire"}, {"damage_reduction": 2}),
        {"resistances": "nonmagical slashing", "bypassed_by": "silver"},
    ]
    return rng.choice(defences) | {
        "name": name,
        "hp": rng.randint(8, 35),
        "ac": rng.randint(11, 17),
        "initiative": rng.randint(-1, 4),
        "saves": {"dex": rng.randint(-1, 5), "con": rng.randint(0, 4)},
        "attacks": attacks,
        "once_per_turn": "2d6" if "to_hit" in attacks[0] and rng.random() < 0.3 else None,
    }
