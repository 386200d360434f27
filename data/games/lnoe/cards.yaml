# The cards that bear on a fight, in the form that the `cards` parameter also takes. See docs/inputs.md.
- {name: baseball bat, dice: 1, repeatable: true, breaks_on: 2}
- {name: chainsaw, dice: 1, win_kills: true, lost_on_wound: true}
- {name: crowbar, wins_ties: true, breaks_on: 2}
- {name: meat cleaver, kills_on: 6}
- {name: pitchfork, reroll: any, breaks_on: 2, steadied_by: torch}
- {name: welding torch, reroll: 1, repeatable: true, breaks_on: 2}
- {name: fire axe, cancels: true, breaks_on: 3}
- {name: revolver, shot_kills_on: 4, range: 3, empty_on: 1}
- {name: pump shotgun, shot_kills_on: 3, shoots_all: true, range: 2, empty_on: 2}

- {name: signal flare, kind: item, shot_kills_on: 2, range: 4}
- {name: ammo, kind: item, spares: gun}
- {name: gasoline, kind: item, spares: chainsaw}
- {name: torch, kind: item, zombie_rerolls: true}
- {name: first aid kit, kind: item, heals: all}
- {name: fire extinguisher, kind: item, ends_fight: true}

- {name: faith, kind: event, dice: 1, lasts: turn}
- {name: get back you devils, kind: event, win_kills: true}
- {name: heroic resolve, kind: event, dice: 1, wins_ties: true, lasts: game, needs_zombies: 2, heroic: true}
- {name: hero's rage, kind: event, dice: 1, win_kills: true, lasts: round, needs_zombies: 2, heroic: true}
- {name: just a scratch, kind: event, prevents_wound: true}
- {name: recovery, kind: event, heals: 1}
- {name: doc brody, kind: event, heals: all}
- {name: farmer sty, kind: event, adjust: true}
- {name: mr hyde, kind: event, adjust: true, note: as played by a hero who is not a Student}
- {name: principal gomez, kind: event, zombie_rerolls: true, cancels_any: true}
- {name: jeb, kind: event, dice: 1, lasts: turn, cancels_any: true}
- {name: deputy taylor, kind: event, ends_fight: true, note: only for a Law Enforcement or Strange hero}

- {name: johnny, kind: ability, wins_ties: true}

- {name: uuuurrrggghh, kind: zombie, dice: 2}
- {name: braaains, kind: zombie, bonus: 1}
- {name: undead hate the living, kind: zombie, reroll: any}
- {name: cornered, kind: zombie, dice: 2, wins_ties: true, played: before, lasts: round}
- {name: this can't be happening, kind: zombie, removes_dice: 1, played: before, lasts: game}
- {name: loss of faith, kind: zombie, cancels_card: faith, retests_breaks: true}
- {name: resilient, kind: zombie, discards_gun: true}
