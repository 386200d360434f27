# Where a bestiary differs from what the reader makes of the SRD's text, and why.
#
# `edits` changes the text before it is read, `scores` mends ability scores, and `skips` drops
# abilities by name. `adds` gives fields of docs/inputs.md: a list is added to, and anything else is
# replaced. `name` renames the monster, `variant` makes another beside it, and `forms` makes one for
# each form. `aliases` are other names that find a monster.
2014:
  aliases:
    vampire: vampire-vampire
    werebear: werebear-hybrid
    wereboar: wereboar-hybrid
    wererat: wererat-hybrid
    weretiger: weretiger-hybrid
    werewolf: werewolf-hybrid
    succubus: succubus-incubus
    incubus: succubus-incubus
    drow elf: drow
    deep gnome: deep-gnome-svirfneblin
    svirfneblin: deep-gnome-svirfneblin
    tyrannosaurus: tyrannosaurus-rex
    t rex: tyrannosaurus-rex
    will o the wisp: will-o-wisp
  overrides:
    - {monster: Purple Worm, reason: "Later errata, as in vitusventure/5thSRD issue 131.", edits: {+9 to hit: +14 to hit}}
    - {monster: Brown Bear, reason: "Later errata, as in open5e-api pull 65.", edits: {+5 to hit: +6 to hit}}
    - {monster: Black Bear, reason: "Later errata, as in open5e-api pull 65.", edits: {+3 to hit: +4 to hit}}
    - monster: Horned Devil
      reason: Copies differ, and 17 hit dice with a Constitution of 21 add 85.
      edits: {148 (17d10 + 55): 178 (17d10 + 85)}
    - {monster: "Elf, Drow", reason: Its usual name., name: Drow}
    - {monster: "Gnome, Deep (Svirfneblin)", reason: Its usual name., name: Deep Gnome (Svirfneblin)}
    - {monster: Werebear, reason: &forms Its actions depend on its form., forms: [human]}
    - {monster: Werebear, reason: It is Large in these., forms: [bear, hybrid], adds: {size: large}}
    - {monster: Wereboar, reason: *forms, forms: [boar, human, hybrid]}
    - {monster: Wererat, reason: *forms, forms: [human, hybrid, rat]}
    - {monster: Weretiger, reason: *forms, forms: [human, hybrid, tiger]}
    - {monster: Werewolf, reason: *forms, forms: [hybrid, wolf]}
    - monster: Werewolf
      reason: Its Multiattack is for this form too, in which it cannot bite.
      forms: [human]
      edits: {one with its bite and one with its claws or spear: two with its spear}
    - {monster: Vampire, reason: *forms, forms: [vampire]}
    - {monster: Vampire, reason: Shapechanger makes it a Tiny flier., forms: [bat], adds: {size: tiny, speed: {walk: 5, fly: 30}}}
    - monster: Vampire
      reason: Shapechanger lets the mist take no action, and makes it proof against what is not magical.
      forms: [mist]
      skips: [Charm, Children of the Night]
      adds:
        speed: {walk: 0, fly: 20, hover: true}
        traits: [{name: Mist, save_advantage: [str, dex, con]}]
        immunities: [nonmagical bludgeoning, nonmagical piercing, nonmagical slashing]
    - {monster: Giant Rat, variant: Giant Rat (Diseased), reason: Its disease works mostly over days., adds: {simplified: [its disease (it stops no healing)]}}
    - {monster: Swarm of Insects, variant: Swarm of Beetles, reason: It only burrows too.}
    - {monster: Swarm of Insects, variant: Swarm of Spiders, reason: It only climbs and walks webs too.}
    - {monster: Swarm of Insects, variant: Swarm of Wasps, reason: It flies too., adds: {speed: {walk: 5, fly: 30}}}
    - monster: Swarm of Insects
      variant: Swarm of Centipedes
      reason: Those that it drops are stable, poisoned and paralysed.
      edits: {or fewer.: "or fewer. If this damage reduces the target to 0 hit points, it is stable but poisoned and paralyzed for 1 hour."}
    - monster: Mimic
      reason: It lies in wait as an object, so what it hits is stuck to it.
      skips: [Adhesive]
      edits:
        "If the mimic is in object form, the target is subjected to its Adhesive trait.":
          If it is Huge or smaller, it is grappled (escape DC 13). Ability checks made to escape this grapple have disadvantage.
      adds: {simplified: [Adhesive (it stays in object form)]}
    - monster: Duergar
      reason: Enlarge is one more die of damage, which the attacks print as a second roll.
      skips: [Enlarge]
      edits: {", or 11 (2d8 + 2) piercing damage while enlarged": "", ", or 9 (2d6 + 2) piercing damage while enlarged": ""}
      adds:
        actions:
          - {name: Enlarge, uses: 1, self_only: true, effects: [{bonus_damage: 1d8 piercing, save_advantage: str, rounds: 10}]}
        simplified: [Enlarge (a javelin gains a d8 too)]
    - monster: Shambling Mound
      reason: Engulf follows from two hits, which the Multiattack tells.
      skips: [Engulf]
      edits: {" If both attacks hit a Medium or smaller target, the target is grappled (escape DC 14), and the shambling mound uses its Engulf on it.": ""}
      adds:
        attacks:
          - name: Engulf
            hit_chance: 100%
            crit_range: none
            when: target hit twice
            max_size: medium
            effects:
              - {conditions: [grappled, restrained, blinded], escape_dc: 14, limit: 1, ongoing: {damage: 2d8+4, type: bludgeoning, save: con, dc: 14, timing: start of its turn}}
    - monster: Clay Golem
      reason: Its Haste is the spell's, but briefer, and with no gain in speed.
      skips: [Haste]
      adds:
        actions:
          - {name: Haste, recharge: 5, self_only: true, effects: [{ac: 2, save_advantage: dex, grants: [hasted, half speed], until: end of its next turn}]}
2024:
  aliases:
    acolyte: priest-acolyte
    azer: azer-sentinel
    bugbear: bugbear-warrior
    centaur: centaur-trooper
    cult fanatic: cultist-fanatic
    flying sword: animated-flying-sword
    gnoll: gnoll-warrior
    goblin: goblin-warrior
    hobgoblin: hobgoblin-warrior
    kobold: kobold-warrior
    merfolk: merfolk-skirmisher
    minotaur: minotaur-of-baphomet
    rug of smothering: animated-rug-of-smothering
    sahuagin: sahuagin-warrior
    shrieker: shrieker-fungus
    t rex: tyrannosaurus-rex
    thug: tough
    tyrannosaurus: tyrannosaurus-rex
    veteran: warrior-veteran
    will o the wisp: will-o-wisp
  overrides:
    - {monster: Will-o'-Wisp, reason: Our copy has lost the Strength score. Only 1 has its modifier of -5., scores: {str: 1}}
    - {monster: Werebear, reason: &hybrid It fights as a Large hybrid., adds: {size: large}}
    - {monster: Weretiger, reason: *hybrid, adds: {size: large}}
    - {monster: Werewolf, reason: *hybrid, adds: {size: large}}
    - monster: Medusa
      reason: Our copy has lost the heading Bonus Actions, which Open5e's has.
      edits: {"Constitution Saving Throw: DC 13": "As a bonus action. Constitution Saving Throw: DC 13"}
    - monster: Aboleth
      reason: Psychic Drain is another action with healing added.
      skips: [Psychic Drain]
      adds:
        legendary_actions:
          - name: Psychic Drain
            attacks:
              - {save: int, dc: 16, half: true, damage: 3d6 psychic, when: target charmed or held, effects: [{regains: 1d10, regardless: true}]}
    - monster: Clay Golem
      reason: Hasten matters for the third Slam that it allows.
      skips: [Hasten]
      edits: {", or it makes three Slam attacks if it used Hasten this turn": ""}
      adds:
        actions:
          - {name: Hasten, bonus: true, recharge: 5, self_only: true, effects: [{grants: hasted, until: start of its next turn}]}
    - monster: Half-Dragon
      reason: The game master picks a damage type, and we pick fire.
      skips: [Draconic Origin]
      edits:
        damage of the type chosen for the Draconic Origin trait: Fire damage
        Damage type chosen for the Draconic Origin trait below: Fire
      adds: {simplified: [Draconic Origin (fire)]}
    - {monster: Mimic, reason: Its Pseudopod already grapples what Adhesive would., skips: [Adhesive], adds: {simplified: [Adhesive (nobody touches it by choice)]}}
    - monster: Pit Fiend
      reason: Hellfire Spellcasting is two spells in one action.
      skips: [Hellfire Spellcasting]
      adds:
        actions:
          - name: Fireball, twice
            spell: 5
            recharge: 4
            attacks: &fireball [{name: Fireball, magical: true, save: dex, dc: 21, half: true, range: 150, area: 20 ft sphere, damage: 10d6 fire}]
            alongside: *fireball
          - name: Hold Monster and Fireball
            spell: 7
            shares: Fireball, twice
            concentration: true
            attacks: [{save: wis, dc: 21, range: 90, targets: 3, needs_sight: true, effects: [{conditions: paralyzed, rounds: 10, save_ends: true}]}]
            alongside: *fireball
        simplified: [Hellfire Spellcasting (only its first spell can be countered)]
        unused: [Wall of Fire (no better than its other attacks)]
    - monster: Vampire
      reason: Its own Bite does not end its charm.
      skips: [Charm]
      adds:
        actions:
          - name: Charm
            spell: 1
            bonus: true
            recharge: 5
            attacks: [{save: wis, dc: 17, range: 30, resisted: true, only: humanoid, needs_sight: true, effects: [charmed]}]
        simplified: [Charm (no damage ends it)]
