# What each column of data/results/ holds, as "unit | meaning". `make` turns this into
# data/results/datapackage.json. A column is looked up under its own table, then under its
# notebook, its game and `all`. A `chance` or a `share` is a fraction of 1.

all:
  probability: chance | The chance of this row's outcome.
  quantity: text | The name of the figure in this row.
  term: text | The term of the model.

claims:
  about: Each published claim beside our own value, always with the article's own parameters.
  source: text | The game whose article makes the claim.
  claim: text | A short key for the claim.
  published: text | The claim exactly as printed, such as 42% or 1,640.
  computed: as published | Our value, unrounded. A percentage is a fraction of 1. It is blank for a claim in words.
  verdict: text | Reproduced, erratum (a slip that we can point to) or unexplained.
  note: text | What we know about any gap.
  where: text | The place in the article.
  basis: text | What the claim was checked against.
  statement: text | The claim in words.
  citation: text | The article.
  published_value: as published | The printed claim as a number, on the same scale as computed.
  computed_text: text | Our value, for a claim in words.

headline:
  about: The notebook's main figures, which a sweep charts.
  figure: text | What is measured.
  series: text | The case, if there are several.
  value: see unit | The figure.
  std_error: see unit | Its standard error, or 0 if it is exact.
  unit: text | The unit of this row.

lnoe:
  zombies: zombies | The zombies in the hero's space.
  zombie_dice: dice | The dice that a zombie rolls.
  hero_dice: dice | The dice that the hero rolls, before any card.
  wound_chance: chance | The exact chance of at least one wound.
  loadout: text | The cards that the hero holds, joined by plus signs.

lnoe_fights/fight_outcomes:
  about: How one bare-handed fight ends.
  defend: rolls | The equally likely rolls in which the hero wins without a pair.
  kill: rolls | Those in which the hero wins with a pair.
  wound: rolls | Those in which the zombie wins or ties.
  defend_chance: chance | The chance that the hero wins without a kill.
  kill_chance: chance | The chance that the zombie is killed.
lnoe_fights/wound_chance:
  about: The chance of a wound from a crowd of zombies with one die each.
lnoe_fights/regression:
  about: The coefficients of the article's straight line.
  estimate: chance | The intercept, or the change in the chance for one more zombie or die.
  std_error: chance | The estimate's standard error.
  t: number | The estimate divided by its standard error.
  p: chance | The two-sided p-value.
  significance: text | R's stars for that p-value.
lnoe_fights/regression_statistics:
  about: The rest of R's summary of the line.
  value: see quantity | Residuals are differences between chances, and df means degrees of freedom.
lnoe_fights/residuals:
  about: What the straight line misses.
  fitted: chance | The line's estimate.
  residual: chance | The exact chance minus the estimate.
lnoe_fights/two_fits:
  about: Two fits to the article's 18 cases, tried on a wider range.
  line: chance | The straight line's estimate, which can pass 1.
  curve: chance | The complementary log-log fit's estimate.
lnoe_fights/rule_error:
  about: What the article's rule of thumb misses.
  rule: chance | The rule's estimate.
  residual: chance | The exact chance minus the estimate.

lnoe_weapons:
  defend: chance | The hero is not wounded, and does not kill.
  kill: chance | The zombie is killed.
  wound: chance | The hero is wounded.
  survive: chance | The hero lives through the turn.
  clear: chance | Every zombie is killed.
  wounds_0: chance | The hero ends the turn with no wound.
  wounds_1: chance | The hero ends it with one wound.
  wounds_2: chance | The hero takes two wounds, and dies.
  method: text | Which rule of thumb.
lnoe_weapons/cards:
  about: Every card, as we play it.
  card: text | Its name.
  kind: text | Weapon, item, event and so on.
  effect: text | What it does.
lnoe_weapons/loadouts:
  about: One fight with best play, for each loadout and number of dice.
lnoe_weapons/one_fight:
  about: One fight with the fewest dice, best loadout first.
lnoe_weapons/policy:
  about: The best first move for each roll.
  hero_roll: text | The hero's dice.
  zombie_top: pips | The zombie's highest die.
  move: text | What to do.
lnoe_weapons/ranking:
  about: Each loadout's chance to meet the objective, which is to survive.
  one_fight: chance | Escaping a wound in one fight.
  siege_repaired: chance | Surviving the largest siege, if weapons were mended before every fight.
  siege: chance | Surviving the largest siege.
  one_fight_rank: rank | The place by one_fight, where 1 is best.
  siege_repaired_rank: rank | The place by siege_repaired.
  siege_rank: rank | The place by siege.
lnoe_weapons/sieges:
  about: One hero turn against a crowd.
lnoe_weapons/zombie_turn:
  about: One zombie turn against a crowd, in which nobody shoots.
lnoe_weapons/zombie_cards:
  about: One fight against each zombie card.
  zombie_card: text | The card that the zombie holds.
lnoe_weapons/zombies_needed:
  about: The fewest zombies to send in one zombie turn. A blank means more than were tried.
  wound_50: zombies | For a 50% chance of a wound.
  wound_75: zombies | For a 75% chance of a wound.
  death_25: zombies | For a 25% chance that the hero dies.
  death_50: zombies | For a 50% chance that the hero dies.
lnoe_weapons/rule_search:
  about: The best rule of thumb of each kind.
  rule: text | The rule.
  worst_error: chance | Its largest miss on the article's 18 cases.
lnoe_weapons/rules:
  about: The article's rule of thumb and ours, case by case.
  in_range: yes or no | Whether this is one of the article's 18 cases.
  estimate: chance | The rule's estimate, which can pass 1.
  error: chance | The estimate minus the exact chance.
lnoe_weapons/rule_errors:
  about: Each rule's largest miss.
  in_range: chance | On the article's 18 cases.
  out_of_range: chance | On the other cases, of up to ten zombies and one to six dice.

lnoe_standoff:
  health: wounds | The wounds that would now kill the hero.
  turn: text | Whose turn comes first.
  plan: text | To stand to the end, or to run.
  die: chance | The hero dies.
  kills: zombies | The mean number killed.
  health_left: wounds | The mean health at the end, counting 0 for a death.
lnoe_standoff/summary:
  about: The standoff that was asked about.
  value: see quantity | Clear and die are chances, and the others are means. Running marks the plan to run.
lnoe_standoff/odds:
  about: Standing and running, with each loadout.
lnoe_standoff/clearing:
  about: Standing to the end from the hero's turn, with each loadout.
lnoe_standoff/risks:
  about: Standing and running, with the hero's own cards.
lnoe_standoff/advice:
  about: Whether to stand, step back or run, in the hero's turn.
  standing_gains: kills | What standing gains over a clean escape, with wounds and death priced in kills.
  stepping_back_gains: kills | The same for stepping back one space.
  advice: text | What to do.
  die_as_advised: chance | The chance of death, if the hero follows the advice.
  die_stepping_back: chance | The chance of death, if the hero steps back now and chooses well from then on.
  caution: multiple | What the prices of a wound and of a life are multiplied by.
lnoe_standoff/when_to_stand:
  about: The advice in words, by the number of zombies.
  1 health: text | For a hero on 1 health.
  2 health: text | For a hero on 2 health.
  3 health: text | For a hero on 3 health.

dnd:
  edition: year | The rules, 2014 or 2024.
  level: level | The heroes' level.
  monster: text | The monster.
  monsters: text | The monsters, as they can be typed.
  count: monsters | How many of them there are.
  name: text | The name that is shown.
  round: round | The round, from 1.
  win_probability: chance | The party wins.
  someone_drops: chance | At least one hero drops to 0 hit points.
  nobody_drops: chance | No hero drops to 0 hit points.
  wipe: chance | Every hero drops.
  std_error: chance | The standard error of the chance to win, or 0 if it is exact.
  damage_share: share | The mean share of its hit points that the party has lost at the end, after healing.
  taken_share: share | The mean damage that it took before healing, as a share of its hit points.
  rounds: rounds | The mean length of the fight.
  mean_rounds: rounds | The mean length of the fight.
  fights: fights | How many fights the row stands for.
  budget: text | The official rating.
  band: text | Tom Dunn's difficulty, which goes by the share of hit points lost.
  way: text | What was changed, if anything.
  left_out: text | Abilities that we do not play.
  simplified: text | Abilities that we play in a simpler form.
  resists_plain_weapons: yes or no | Whether it resists or ignores weapons that are not magical.
  damage: hit points | The damage.
  method: text | The way of working out the chance.
  resource: text | Hit points, hit dice, a level of spell slot or a feature.
  available: of the resource | How many a rested combatant has.

dnd_duel:
  combatant: text | First or second, by turn order.
  win_probability: chance | The first combatant wins.
dnd_duel/summary:
  about: The duel, as the first combatant sees it.
  value: see quantity | Probabilities, errors and shares are fractions of 1, and damage is in hit points.
dnd_duel/damage_by_round:
  about: Each side's total damage after each round, as if nobody ever dropped.
dnd_duel/opening_damage:
  about: Figure 1. The first combatant's total damage after rounds 1 to 3.
dnd_duel/reach_by_round:
  about: Figure 2. When each would finish the other, if left alone.
  reach: chance | The total first reaches the other's hit points in this round.
  reach_cumulative: chance | It has done so by this round.
dnd_duel/win_by_round:
  about: Figure 3. Who wins, and when.
  win: chance | This combatant wins in this round.
  win_cumulative: chance | It has won by this round.
dnd_duel/final_damage:
  about: Figure 4. The hit points that the first combatant has lost by the end.
dnd_duel/gaussian_fit:
  about: Figure 5. The first combatant's total damage, beside a Gaussian.
  gaussian: chance | The Gaussian's density at this damage.
  r_squared: share | How much of the variation in this round's chances the Gaussian accounts for.
dnd_duel/attacks_for_gaussian:
  about: Figure 6. How many attacks it takes for a Gaussian to fit their total.
  die: text | The damage die, with no bonus.
  hit_chance: chance | An attack hits, crits included.
  attacks: attacks | The fewest for which r² reaches 0.95.
dnd_duel/gaussian_stress_test:
  about: Figure 7. One attack a round against half the hit points.
  hp: hit points | The damage to be dealt.
  exact: chance | It is first reached in this round.
  gaussian: chance | The Gaussian's estimate, with the continuity correction.
  uncorrected: chance | The same without the correction.
  error: chance | The corrected estimate minus the exact chance.
  cumulative_error: chance | The sum of those errors so far.
dnd_duel/average_damage:
  about: The duel by averages. A blank means never.
  damage_a_round: hit points | The mean damage of a turn.
  sd: hit points | Its standard deviation.
  rounds_needed: rounds | The other's hit points divided by that mean.
  rounds_ignoring_crits: rounds | The same, counting only the hits that are not crits.
dnd_duel/win_estimates:
  about: The chance to win by each shortcut.
  error: chance | The estimate minus the exact chance.

dnd_encounter:
  side: text | Party, allies or monsters.
dnd_encounter/summary:
  about: The fight, as the party sees it.
  value: see quantity | Probabilities, errors and shares are fractions of 1, and damage and healing are in hit points.
dnd_encounter/roster:
  about: Everyone in the fight, as they were read.
  HP: hit points | The hit points.
  AC: armour class | The armour class.
  as_modelled: text | The attacks and abilities that are played.
dnd_encounter/left_out:
  about: What is not played as written.
  unused_or_harmless: text | Abilities that cannot change this fight.
dnd_encounter/combatants:
  about: What becomes of each combatant.
  hp: hit points | Its maximum.
  drop_probability: chance | It drops to 0 hit points.
  mean_hp_left: hit points | What it has at the end, on average.
  death_probability: chance | It dies, counting a wipe as death. It is blank without death saves.
dnd_encounter/damage:
  about: The damage that each combatant deals and takes in a fight. It is always simulated.
  deals: hit points | What its foes lose to it and to whatever it summons, on average.
  takes: hit points | What it loses, on average, counting temporary hit points.
dnd_encounter/hit_points:
  about: Each combatant's hit points after each round. Round 0 is the start. It is always simulated.
  mean_hp: hit points | The mean over all fights, in which one that is over keeps its last figure.
story_map:
  about: Who stands where after this round of the fight that is told. Round 0 is the start.
  side: text | Party or monsters.
  x: feet | From the party's end of the ground to the nearest edge of its space.
  y: feet | The same, from one side of the ground.
  width: feet | The side of its space.
  height: feet | How far above the ground it is.
  hp: hit points | What it has left.
dnd_encounter/length:
  about: The round in which the fight ends.
dnd_encounter/final_damage:
  about: The hit points that the party has lost by the end.
dnd_encounter/resources:
  about: The slots and limited uses that are spent.
  mean_spent: of the resource | How many are spent, on average.
dnd_encounter/assumptions:
  about: The fight under other game masters.
  temper: text | Whom the monsters go for.
  spacing: text | How far apart the heroes start.
dnd_encounter/kill_orders:
  about: The fight if the party agrees on an order of targets.
  kill_order: text | The order.
dnd_encounter/openings:
  about: The fight with surprise, or with one side going first.
  opening: text | How the fight begins.
dnd_encounter/win_estimates:
  about: The chance to win by each shortcut.
  error: chance | The estimate minus the full model's chance.

dnd_day:
  stage: number | The fight's or rest's place in the day, from 1.
  party: text | Which party.
  fights: fights | The Medium fights in the day.
  win_probability: chance | The party wins every fight.
  no_loss: chance | It does so with nobody dead or lost.
  table_allows: fights | The Medium fights that 2014's daily XP allows.
  hp_left: share | The hit points left, among parties that go on.
  slots_left: share | The spell slots left, each counting for its level.
  uses_left: share | The uses of other features left.
  hit_dice_left: share | The hit dice left.
dnd_day/summary:
  about: The whole day.
  value: chance | The figure. Unfinished means that nobody could end some fight.
dnd_day/stages:
  about: Each fight and rest of the day.
  kind: text | A fight, or the kind of rest.
  reached: chance | The party gets this far.
  wipe: chance | It is wiped out here, as a share of all that set out.
  win_probability: chance | It has won every fight up to and including this one.
  someone_drops: chance | A hero drops in this fight, among parties that reach it.
  someone_lost: chance | A hero is dead or lost by now, among parties that go on.
dnd_day/left:
  about: What the party has left after each stage.
dnd_day/resources:
  about: What each hero has left after each stage.
  mean_left: of the resource | How many are left, on average, among parties that go on.
dnd_day/variations:
  about: The day with one thing changed.
  gain: chance | The change in the chance to win every fight.
  std_error_of_gain: chance | Its standard error.
dnd_day/endurance:
  about: Days of random Medium fights, of each length.
dnd_day/limits:
  about: How many Medium fights each party can take. A blank means more than were tried.
  survives_it: chance | The party gets through the day that the rules allow.
  without_loss: chance | It does so with nobody dead or lost.
  wipe_in_10: fights | The fights after which one party in ten has been wiped out.
  wipe_in_2: fights | The fights after which half have been.
dnd_day/mercies:
  about: The day that the rules allow, made kinder in one way at a time.

dnd_finder:
  shape: text | Solo, pair, group, leader and minions, or horde.
  std_error: chance | The largest standard error of the chances of a win, a drop and a wipe.
  fits: yes or no | Whether it is what was asked for, on fresh dice.
  rating: text | The official rating.
  xp: XP | The monsters' total.
  xp_counted: XP | The same, with 2014's multiplier for a group.
  someone_dies: chance | A hero dies, counting a wipe as death.
  unfinished: chance | Nobody can end the fight.
  drops_one_fewer: chance | Someone drops, with one fewer of the last-named monster.
  wipe_one_fewer: chance | Everyone drops, with one fewer.
  drops_one_more: chance | Someone drops, with one more.
  wipe_one_more: chance | Everyone drops, with one more.
  drops_in_search: chance | Someone drops, as measured when the fight was chosen.
  wipe_in_search: chance | Everyone drops, as measured then.
dnd_finder/tuned:
  about: The fight with the boss as it was given, and as it is tuned.
  case: text | As given, or tuned.
  monsters: text | The monsters written out, to give to dnd_encounter.
dnd_finder/tuned_lines:
  about: Each line of a stat block that the tuning changes.
  monster: text | Whose line it is.
  line: text | Hit Points, or the name of an attack or an ability.
  was: text | Its number or its dice, as given.
  now: text | The same, as tuned.
dnd_finder/encounters:
  about: The fights that are suggested.
dnd_finder/near_misses:
  about: Fights that were measured as closely, and not chosen.
dnd_finder/tried:
  about: Every fight that the search tried, most of them roughly.

dnd_builds:
  build: text | The build.
  ac: armour class | The target's.
dnd_builds/turns:
  about: The turn that each build repeats.
  every_turn: text | Its attacks.
  assuming: text | What we assume.
  not_counted: text | What we leave out.
dnd_builds/damage:
  about: One turn against each armour class.
  mean: hit points | The mean damage.
  sd: hit points | Its standard deviation.
  nothing: chance | The turn deals no damage.
  low: hit points | The 10th percentile.
  high: hit points | The 90th percentile.
dnd_builds/crossings:
  about: Where one build's mean passes another's.
  overtakes: text | The build that is passed.
dnd_builds/distributions:
  about: One turn's damage against the armour class nearest to 15.
  at_least: chance | The turn deals this much or more.
  drops: chance | It drops a foe with this many hit points, with or without power attacks, whichever is surer.
dnd_builds/finishing:
  about: How long it takes to drop a foe of that armour class.
  hp: hit points | The foe's.
  turns: turns | The mean number needed.

dnd_difficulty:
  group: text | The range of the number of monsters.
  xp_share: share | The fight's XP, as its edition counts it, over that of the top official rating.
  someone_drops_median: chance | The median, over these fights, of the chance that someone drops.
  wipe_median: chance | The median of the chance that everyone drops.
  xp_multiple: multiple | It fights like a typical monster of this many times its XP. A blank is off the scale.
  kind: text | The kind of fight.
dnd_difficulty/difficulty:
  about: Every fight of the survey.
  key: text | The monster's key in the bestiary.
  std_error: chance | The largest standard error of the row's three chances.
dnd_difficulty/budgets:
  about: What each official rating costs and risks, over its fights.
  hp_lost_10th: share | The 10th percentile of the mean share of hit points lost.
  hp_lost_median: share | Its median.
  hp_lost_90th: share | Its 90th percentile.
dnd_difficulty/by_tier:
  about: Each official rating, by the party's level.
  levels: text | The range of levels.
dnd_difficulty/by_group:
  about: Each official rating, by the number of monsters.
dnd_difficulty/official:
  about: The official XP for this party.
  Easy: XP | Where 2014's Easy starts.
  Medium: XP | Where its Medium starts.
  Hard: XP | Where its Hard starts.
  Deadly: XP | Where its Deadly starts.
  low: XP | The most to spend on a low fight in 2024.
  moderate: XP | The same for a moderate one.
  high: XP | The same for a high one.
dnd_difficulty/by_level:
  about: The plain XP at which three monsters reach each of Tom Dunn's bands, by our fitted curve.
  easy: XP | They take 15% of the party's hit points.
  medium: XP | They take 30%.
  hard: XP | They take 45%.
  deadly: XP | They take 70%.
dnd_difficulty/bands:
  about: The mean risks of the fights in each of Tom Dunn's bands.
  worst_wipe: chance | The highest chance of a wipe among them.
dnd_difficulty/risks:
  about: Each rated fight's cost and risks.
dnd_difficulty/xp_fit:
  about: Each rated fight's cost, beside the fitted curves.
  by_xp: share | The cost that XP alone predicts.
  by_more: share | The cost that XP, level and the number of monsters predict.
dnd_difficulty/regression:
  about: The logistic curves that are fitted to the share of hit points lost.
  model: text | Which curve.
  estimate: log odds | The coefficient.
  std_error: log odds | Its standard error, clustered by monster.
dnd_difficulty/monsters:
  about: What each monster is really worth.
dnd_difficulty/outliers:
  about: The monsters that are furthest from their XP.
dnd_difficulty/variations:
  about: A sample of the hardest fights, with one thing changed.
dnd_difficulty/magic_weapons:
  about: The hardest fights against monsters that resist plain weapons.
  wipe_plain: chance | Everyone drops, with plain weapons.
  wipe_magic: chance | Everyone drops, with magic ones.
  damage_share_plain: share | The hit points lost, with plain weapons.
  damage_share_magic: share | The hit points lost, with magic ones.
dnd_difficulty/gaussian:
  about: Tom Dunn's shortcut, tried on close fights of his average characters.
  pooled: chance | The chance to win if each side's hit points are pooled.
  gaussian: chance | The same, with damage as a Gaussian.
  error: chance | The Gaussian's chance minus the simulated one.
dnd_difficulty/gaussian_summary:
  about: The shortcut's errors, by kind of fight.
  mean_error: chance | The mean error.
  lowest: chance | The lowest error.
  highest: chance | The highest error.
dnd_difficulty/how_many:
  about: The party against several numbers of one monster.

dnd_atlas:
  monster: text | The monster's key in the bestiary.
  std_error: chance | The largest standard error of the row's three chances.
  damage_share: share | The mean share of its hit points that the party loses. It is blank for a fight that was not played.
  fights: plays | How often it was played, or 0 if a similar fight shows it to be all but certain.
dnd_atlas/atlas:
  about: One to eight of every monster, against the party at every level.
dnd_atlas/pages:
  about: The part of the atlas that the notebook draws.
dnd_atlas/monsters:
  about: The monsters of the atlas.
  challenge: text | The challenge rating, such as 1/2.
  xp: XP | What one is worth.
dnd_atlas/lines:
  about: The XP at which fights turn dangerous, counted as the edition counts it.
  top_budget: XP | 2014's Deadly threshold, or 2024's high budget.
  drop_in_4: XP | Where someone drops in one fight of four.
  wipe_in_10: XP | Where everyone drops in one fight of ten.
dnd_atlas/replayed:
  about: A check of fights that the atlas did not play.
  error: chance | The largest gap between the atlas's three chances and those of a fresh run.

dnd_reality:
  check: text | What is compared.
  source: text | Whose figure it is compared with.
  subject: text | The class or the fight.
  ours: see check | Our figure.
  theirs: see check | Theirs. Of a range, it is the nearer end.
  gap: share | Ours over theirs, minus 1.
  verdict: text | Close, explained or unexplained.
  note: text | Our explanation of a wide gap, written by a language model.
dnd_reality/ledger:
  about: Our heroes and fights, beside other people's figures.
dnd_reality/classes:
  about: The rows of the ledger that compare heroes.
dnd_reality/shared_fights:
  about: The fights that other simulators also played.
dnd_reality/ordinary_fights:
  about: A sample of 2014's Medium fights and 2024's low ones.

dungeon:
  hero: text | The class.
  level: level | The dungeon level.
  gold_to_win: gp | The gold to carry home.
  treasure_value: gp | The mean value of the level's treasures.
  success: chance | One try beats an unknown monster, counting a trap as a win.
  failure: chance | It does not.
  expected_take: gp | The mean gold won by one try.
  expected_loss: gp | The mean gold dropped by one try.
  net_value: gp | The expected take minus the expected loss.
  best_level: level | The level with the highest net value.
  levels_that_pay: text | The levels whose net value is above 0.
  needs: total | What two dice must reach to beat the monster.
  seat: number | The place in turn order, from 1.
  win_rate: chance | This seat wins the race.
  std_error: chance | The standard error of that chance.
  lowest: chance | The lowest chance to win among four separate learning runs.
  highest: chance | The highest among them.
  players: players | The size of the table.

dungeon_levels/strike_back:
  about: Table 1. What a monster does to a hero who misses.
  roll: text | The monster's total on two dice.
  chance: chance | The chance of that roll.
  outcome: text | Its name in the rulebook.
  drops: text | The treasure that the hero drops.
  other_effect: text | What else happens.
dungeon_levels/classes:
  about: Table 2. The classes.
  suggested_levels: text | The rulebook's advice.
dungeon_levels/two_dice:
  about: Table 3. The totals of two dice.
  total: total | The total.
  ways: rolls | How many of the 36 rolls give it.
  at_least: chance | The chance of this total or more.
dungeon_levels/levels:
  about: Tables 4 to 6. One try at a room, from the paper's printed averages.
dungeon_levels/net_value:
  about: The same as levels, as the data of its figure.
dungeon_levels/best_levels:
  about: Each class's best level, beside the rulebook's advice.
  suggested: text | The rulebook's levels.
  suggested_but_losing: text | Those of them that lose gold.
  note: text | Where a slip in the paper changes the advice.
dungeon_levels/gold_carried:
  about: Net values as the purse fills, from the real cards.
  gold_carried: gp | What the hero carries.
  best: yes or no | Whether this is the best level with that much.
dungeon_levels/best_level_ranges:
  about: The gold with which each level is the best.
  carrying_from: gp | The least.
  carrying_to: gp | The most.
dungeon_levels/repeated_tries:
  about: Trying the same monster again.
  tries: tries | The number of tries.
  win_chance: chance | The hero has won by then.
dungeon_levels/persistence:
  about: The paper's second try at a room.
  dropped: text | What the hero dropped on the first try.
  chance: chance | The chance of that drop, after a miss.
  room_value: gp | The room's treasure, with what was dropped.

dungeon_strategy:
  plan: text | Whose advice is followed.
  mean_turns: turns | The mean length of the games that were won.
  unfinished: games | The games that were never won.
dungeon_strategy/where_next:
  about: Where a hero who is alone should go next.
  holding: text | The sword, or the spells left.
  from_gold: gp | The gold from which this row applies.
  go_to: text | Take the nearest room on these levels. Homewards means the room that is least out of the way home.
dungeon_strategy/worth_going_back:
  about: When to go back to a monster that has beaten you.
  least_gold: gp | The least gold in the room that is worth it. 0 means always, and a blank never.
dungeon_strategy/usual_treasure:
  about: What to count for a room's own treasure.
  gold: gp | The level's mean treasure, rounded.
dungeon_strategy/persistence:
  about: The chance to beat a monster by hand weapon.
  first_try: chance | Against an unknown monster.
  second_try: chance | Against one that has just won.
  third_try: chance | Against one that has won twice.
  paper: chance | The paper's figure for every try.
dungeon_strategy/wizard:
  about: One try at a room by a wizard who carries half the gold to win.
  attack: text | Hand weapon, fireball or lightning.
dungeon_strategy/spell_to_bring:
  about: The wizard's chance against an unknown monster.
  hand weapon: chance | With no spell.
  fireball: chance | With a fireball.
  lightning: chance | With lightning.
  bring: text | The better spell.
dungeon_strategy/swords:
  about: The best level with a magic sword.
  sword: bonus | What the sword adds to the roll.
dungeon_strategy/extras:
  about: What other magic, and gold to spare, save in a solo game.
  option: text | What is tried.
  advised: yes or no | Whether our advice includes it.
  turns_saved: turns | The mean turns saved.
  std_error: turns | Its standard error.
dungeon_strategy/plans:
  about: Solo games on our advice and on other plans.
  route: text | The plan, as it can be typed.
  std_error: turns | The standard error of the mean.
  median: turns | The median length.
  slowest_tenth: turns | One game in ten takes longer than this.
  games: games | The games played.
  turns_behind: turns | How much longer this plan takes than our advice, on the same dice.
  std_error_behind: turns | Its standard error.
dungeon_strategy/turns_to_win:
  about: How long a solo game takes.
  turns: turns | The turn on which it is won.
  won_by: chance | It is won by then.
dungeon_strategy/races:
  about: Races between heroes who keep to fixed plans.
  advice: text | Whose plans everyone follows.
  win_rate: chance | A seat of this class wins.
  reaches_level_3: chance | The hero tries a room on level 3 or deeper.
  reaches_level_4: chance | The same for level 4.
  reaches_level_5: chance | The same for level 5.
  taken_by_rivals: share | Of the dropped treasure that is picked up again, what rivals take.
dungeon_strategy/crowding:
  about: What a crowd does to heroes who follow the paper.
  rogue_tries_level_3: chance | A rogue tries level 3 or deeper.
  cleric_tries_level_3: chance | A cleric does.
  cleric_tries_level_4: chance | A cleric tries level 4 or deeper.
  fighter_tries_level_5: chance | A fighter tries level 5 or deeper.
  drops_taken_by_rivals: share | Of the dropped treasure that is picked up again, what rivals take.
dungeon_strategy/doubts:
  about: Our advice under other readings of the board and the cards.
  reading: text | The reading.
  best_other_plan: text | The fastest fixed plan.
  lead: turns | How much sooner our advice wins.
  std_error_of_lead: turns | Its standard error.
  verdict: text | Whether the advice holds.

dungeon_race/seats:
  about: Who wins with the targets as given.
dungeon_race/handicaps:
  about: Who wins with the fair targets.
dungeon_race/chances:
  about: Both of those, side by side.
  gold_to_win_with_handicap: gp | The fair target.
  win_rate_with_handicap: chance | This seat wins, with the fair targets.
  std_error_with_handicap: chance | The standard error of that chance.
  lowest_with_handicap: chance | Its lowest value among the learning runs.
  highest_with_handicap: chance | Its highest value among them.
dungeon_race/levels:
  about: Where each seat loots in the middle of a race.
  share: share | The games in which this level is on its route.
dungeon_race/on_offer:
  about: What each level holds.
  rooms: rooms | Its rooms.
  gold: gp | The total of its treasure cards.
  moves_from_hall: moves | The shortest way to one of its rooms.
dungeon_race/replies:
  about: What it costs to race as if you were alone.
  solo_plan: text | The fixed plan that is fastest for this class alone.
  on_solo_plan: chance | This seat wins, if it alone keeps to that plan.
  on_best_reply: chance | It wins, when it plays to beat the others.

dungeon_handicaps/handicaps:
  about: The fair targets for each usual table.
  table: text | The classes, in turn order.
  without_handicap: chance | This seat wins, with the rulebook's targets.
  route: text | The levels that this seat loots in most of its games, with the fair targets.
  route_without_handicap: text | The same, with the rulebook's targets.
