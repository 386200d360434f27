# Sentences of a stat block that cannot change a fight on bare, level ground, under the reason why.
# Each is a regular expression for a whole sentence, in the plain wording of read/grammar/wording.py:
# lower case, with no commas, and with @ for the monster. Here .* stands only for words that name no
# dice, damage, save, attack, advantage, defence or condition.

walls, ice or other terrain: |
  it takes \S+ force damage if it ends its turn inside an object
  if within .*tree @ teleports .*
  once on its turn @ can use 10 ft .* living tree .*
  if a thrown target strikes .* \S+ bludgeoning damage for every 10 ft it was thrown
  (?:if @ has a climb speed )?(?:@|it) can climb (?:even on )?difficult surfaces .*
  @ can move across and climb icy surfaces .*
  (?:additionally )?difficult terrain composed of ice or snow doesn't cost (?:it|@) extra mo(?:ve)?ment
  @ can burrow through solid rock at half its burrow speed and leaves a \d+ ft diameter tunnel in its wake
  (?:@|it) can (?:move|pass) through an? (?:space|opening) as narrow as \d+ (?:inch|ft)(?:es)?(?: wide)? without (?:squeezing|expending extra movement to do so)(?: and it can enter a creature's space and stop there)?
  @ can't enter a residence without an invitation .*
  @ has (?:the following flaws|these weaknesses):
  @'s (?:jump distance is determined|long jump is up to) .*
  with a \d+ ft running start @ can long jump up to \d+ ft
  both trees must be large or bigger

senses and stealth: |
  @ has advantage on (?:wis(?:dom)? \(perception\)|perception|dex(?:terity)? \(stealth\)|stealth) checks(?: that rely on(?: (?:sight|hearing|smell|or))+| made (?:to hide|while) [\w ]+)?
  @ can't use its blindsight while deafened.*
  @ has proficiency in 1 skill .* has advantage whenever it makes an ability check using that skill
  @ ignores the range restriction on its telepathy .*(?:charmed)?
  magical darkness doesn't impede @'s darkvision
  at the end of this movement @ can take the hide action
  while in dim light or darkness @ (?:can take|takes) the hide action(?: as a bonus action)?
  while reading its mind @ has advantage on wisdom \(insight\) and charisma \([\w ]+\) checks against it
  this trait otherwise works like the detect magic spell.*
  while in target is in range .*
  while it is in range @ can continue reading .*
  a creature that tries to enter @'s space while unaware .*
  (?:@|the \w+) is immune to (?:scrying|any effect that would sense) .*
  without @'s permission no spell can observe .*
  @ (?:can magically )?(?:controls?|commands?) (?:any )?sharks? .*
  if it fails a dc \d+ charisma save @ also knows its alignment
  celestials fiends and undead automatically fail the save
  charisma save: dc \d+ .*automatically fail the save\)
  (?:a creature that hears (?:the sounds|them)|a hearer) can (?:tell|discern) (?:it is|the sounds are) imitations (?:only )?with a successful dc \d+ wisdom \(insight\) check
  otherwise a creature must take an action to visually inspect the illusion and succeed on a dc \d+ intelligence \(investigation\) check to discern that @ is disguised
  (?:even when @ is in plain sight )?(?:it takes a successful|a creature must succeed on a) dc \d+ wisdom \(perception\) check to (?:spot|notice) .*(?:attacked)?
  @ (?:also )?knows (?:if it hears a lie|the (?:location of its summoner|direction and distance to its quarry .*))
  @ is given a quarry by its summoner
  @ can communicate with [\w ]+ as if they shared a language
  @ can (?:magically )?(?:communicate|transmit) simple (?:ideas|messages) .* that can understand a language
  this form of telepathy doesn't allow the receiving creature to telepathically respond
  @ can mimic (?:animal sounds|simple sounds|voices|any sounds|humanoid voices).*
  @ can perfectly recall any path it has traveled
  @ can pinpoint (?:by scent )?the location of .* within \d+ ft of it(?:self)?
  @ can see \d+ ft into the ethereal plane .*
  @ can't be read by any means and other creatures can communicate with it telepathically only if it allows them
  @ covers itself and anything it is wearing or carrying with a magical illusion that makes its? look like .*
  the changes wrought by this effect fail to hold up to physical inspection
  for example @ could appear to have .*
  @ has the same senses as a whole troll
  @ magically reads the surface thoughts of 1 creature within \d+ ft of it
  the effect can penetrate barriers but .* blocks it
  @ senses magic within \d+ ft of it(?:self| at will)
  @ touches a creature and magically knows its current emotional state
  failure: @ knows its emotions and alignment
  (?:as long as|while) @ and its amulet are on the same plane of existence the amulet's wearer can telepathically call @ to travel to it and @ knows the distance and direction to the amulet
  while @ (?:is on the same plane of existence as its master|and its vampire master are on the same plane of existence) .* telepathically.*
  if a creature (?:@ can see )?communicates telepathically with @ @ learns its greatest desires.*
  in addition @ and it can communicate telepathically with each other over any distance
  the 2 don't even need to be on the same plane of existence
  no magic can observe @ remotely or detect its thoughts without its permission
  when 1 of @'s heads is asleep its other head is awake
  while @ sleeps at least 1 of its heads is awake
  (?:while|when) (?:@ (?:remains|is) )?motionless .*is indistinguishable from .*
  while in contact with a web @ knows the exact location of any other creature in contact with the same web
  @ makes a wisdom \(perception\) check
  wisdom \(insight\) checks made to ascertain (?:@'s|its) intentions or sincerity (?:have|are made with) disadvantage

light, water or objects: |
  while in (?:sunlight|bright light) (?:@|it) has disadvantage on(?: (?:attack rolls|ability checks|saves|d20 tests|and|on|as well as|(?:wisdom \(perception\)|perception) checks that rely on sight))+
  @ takes \d+ \w+ damage (?:if|when) it (?:starts|ends) its turn in (?:sunlight|running water)
  (?:@ takes \S+ cold damage )?for every 5 ft @ moves in water .*(?:1 cold damage)?
  @ deals double damage to objects and structures
  being underwater doesn't grant resistance (?:against|to) this (?:fire )?damage
  trigger: .*(?:damage)? while underwater
  while underwater @ moves up to .* without provoking opportunity attacks
  if it is a flammable object that isn't being worn or carried .*
  (?:the explosion ignites )?flammable objects (?:in that area )?that aren't being worn .*
  if @ sees (?:its reflection|itself reflected) .*
  emptying a (?:vial|flask) of holy water .*
  @ can grant resistance to fire damage to (?:anyone riding it|a rider .*)
  the spell ends early if @ starts or ends its turn in bright light
  .*emits a shriek audible .*
  @ continues to shriek .*1d4.*
  the bag has ac \d+ hp \d+ and resistance to all damage
  the bag turns to dust .*
  if the bag is destroyed .*
  (?:@|it) can breathe (?:air and water(?: but it (?:must|needs to) be submerged .*)?|only underwater)
  meanwhile it can breathe only underwater
  (?:while out of water )?(?:@|it) can hold its breath for (?:up to )?\d+ (?:hours?|minutes)(?: outside water)?
  (?:@|it|an? [\w ]+) (?:doesn't (?:require|need)|has no need for)(?: (?:air|food|drink|sleep|sustenance|water|or|to|eat|breathe))+
  (?:while ablaze )?@ sheds (?:bright|dim) light in a [\w -]+ ft radius(?: and dim light (?:for|in) an additional [\w ]+)?
  @ can alter the radius as a bonus action
  @ sets itself ablaze or extinguishes its flames
  as a bonus action @ can set itself ablaze or extinguish its flames
  @ can't wear or carry anything
  @ (?:counts as 1 size larger|is considered to be a large animal) for the purpose of determining its carrying capacity
  @ has a soul bag
  @ can create a new bag after 7 days
  while holding or carrying the bag @ can use its nightmare haunting action
  @ touches a nonmagical metal object within 5 ft of itself that isn't being worn or carried
  the touch destroys a 1 ft cube of the object
  trigger: a creature or a source of bright light moves within 30 ft of @

outside a fight: |
  .*\b(?:gains a new body|reforms|returns to life|comes back to life|revives)\b.*(?:\d+d\d+ )?(?:days|hours|instantly).*
  only a wish spell can prevent this trait from functioning
  the heart is a tiny object .* immunity to all damage except fire
  if @ dies its body disintegrates .*
  (?:it|she) reverts to its true form if it dies
  if @ dies it reverts to its true form.*
  the (?:illusion|effect) ends if @ takes a bonus action to end it or if it dies
  the spell's duration is 24 hours
  (?:@|it) regains its expended spell slots when it finishes a (?:short or )?long rest
  .*(?:by this (?:attack|damage).*)?\brises\b.*(?:1d4 )?(?:hours later|following (?:night|sunset)).*
  @ can have no more than \d+ zombies .*
  (?:otherwise )?(?:the|this) (?:reduction|poison|petrification|curse)(?: to its hp maximum)? lasts until .*
  every 24 hours that elapse it must repeat the save reducing its hp maximum by \S+ on a failure
  the disease is cured on a success
  subsequent failures: meanwhile its hp maximum decreases by \S+
  no more than once every 24 hours it can also repeat the save .*
  the aging effect can be reversed .*
  the disease has no effect for 1 minute .*
  after 1 minute meanwhile its skin .*
  .* outside a body of water it takes \S+ acid damage .*every 10 minutes .*
  (?:it dies )?if (?:the|this) (?:disease|curse) reduces its hp maximum to 0.*
  if its hp maximum drops to 0 as a result of this disease it dies
  the magical curse takes effect whenever it takes a short or long rest .*
  until the curse ends it gains no benefit from finishing short rests
  if it is killed by this damage it is absorbed into @
  its body is then absorbed .*
  .* in its resting place\b.*
  .* its resting place within 2 hours .*
  .* drops to 0 hp outside its resting place .*(?:unconscious.*)?
  if it can't [\w -]+ it is destroyed
  once in its resting place .*(?:paralyzed.*)?
  it is then paralyzed until it regains at least 1 hp
  if @ isn't destroyed within 24 hours roll 1d12
  when the spell ends it is unaware it was charmed by @
  the new body appears .*
  when @ finishes a long rest it can shape-shift into an? \w+ using that stat block instead of this 1
  while within 30 ft of at least 2 hag allies @ can cast 1 of the following spells .* \(spell save dc \d+\): augury find familiar identify locate object scrying or unseen servant
  @ must finish a long rest before using this trait to cast that spell again
  on a 12 @ turns into a troll
  otherwise @ withers away
  (?:@ is destroyed )?if a (?:piercing weapon made of wood|weapon that deals piercing damage) is driven into (?:@'s|its) heart while (?:@|it) is incapacitated in its resting place(?: @ is paralyzed until the \w+ is removed)?
  while on the ethereal plane @ (?:magically touches a sleeping humanoid on the material plane|casts dream .*)
  a protection from evil and good spell cast on it prevents this contact as does a magic circle
  as long as the contact persists it has dreadful visions
  if these visions last for at least 1 hour it gains no benefit from its rest and its hp maximum is reduced by \S+
  if this effect reduces its hp maximum to 0 it dies and if it was evil its soul is trapped in @'s soul bag
  only @ can serve as the spell's messenger .*
  the spell fails and is wasted if it is under the effect of the protection from evil and good spell .*
  if it takes damage from the dream spell its hp maximum decreases by an amount equal to that damage
  if the spell kills it its soul is trapped in @'s soul bag .*
  @ has a 30 percent chance of knowing the wish spell
  if @ knows it @ can cast it only on behalf of a non-genie creature .*
  if @ casts the spell for it @ suffers none of the spell's stress
  once @ has cast it 3 times @ can't do so again for 365 days

already counted: |
  .* (?:an extra \S+ \w+|1 extra die of its) damage .*\(included in the attacks?\)
  @ has \d+ (?:heads|arms)
  (?:while (?:@|it) (?:is wearing no armor|wears no armor|isn't wearing armor)(?: and (?:wielding|wields) no shield| or wielding a shield)? )?(?:@'s|its) ac includes its \w+ (?:modifier|bonus)(?: \((?:already )?included[\w ]*\))?
  creatures inside @ can be seen but have total cover
  @ (?:takes up|fills) its entire space.*
  other creatures can enter th\w+ space but a creature that does so is subjected to @'s engulf and has disadvantage on the save

against what nobody here can do: |
  @ is incapacitated while in the area of an antimagic field
  if a rock or similar object is hurled at @ @ can with a successful dc \d+ dexterity save catch the missile and take no bludgeoning damage from it

another shape, which is no stronger: |
  (?:if @ isn't in sunlight or running water )?(?:@|it) (?:can use its action to |magically )?(?:polymorphs?|shape-shifts) (?:into|to resemble) .* or (?:back into|it returns to) its (?:true|vampire) .*
  (?:any equipment|anything) it is wearing (?:or carrying )?(?:is absorbed or borne by (?:the new form|@) \(@'s choice\)|isn't transformed|transforms with it(?: but nothing it is carrying does)?)
  the only equipment that is transformed is its glaive .*
  (?:other than its size(?: and speed)? )?its (?:game )?statistics (?:other than its(?: (?:size|speed|ac|and))+ )?are (?:unchanged|the same in each form(?: except (?:for )?(?:its|the) (?:fly )?speed.*)?)
  in a new form @ retains its (?:alignment hp|game statistics) .*(?:legendary resistance .*)?
  its statistics and capabilities are otherwise replaced by those of the new form .*
  while in (?:bat|mist) form @ can't (?:speak|take any actions).*
  (?:in addition )?if air can pass through a space the mist can do so .*
  it is weightless (?:has a flying speed of 20 ft can hover )?and can enter an? (?:enemy|hostile creature)'s space and stop there
  it has (?:advantage on strength dexterity and constitution saves and it is immune to all nonmagical|resistance to all) damage except the damage it takes from sunlight
  without wings @ loses its flying speed
