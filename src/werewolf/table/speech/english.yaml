# English words of the game. Each is a regular expression, and may name another list, one of `src/words.yaml`, or one
# that `words.rs` adds.

i_am: ['\bi(?:''m| am| was|m)(?: <self>,?)?']
i_will:
  - '\b(?:i|we)(?:''ll| will|''m| am|''d| would| shall)?(?: <really>)*(?: <mean> to| gonna| should| must)?'
mean: [going, planning, inclined, want, plan, intend, like, have, need]
names: ['(?:<name> (?:and|&) )*<name>']

any_role: ['(?<role><english_roles>)\b']
wolves: ['(?:were)?wol(?:f|ves)']
a_wolf: ['<the>(?:were)?wolf']
wolf_side: ['(?:(?:the|an?|one of the|your) )?(?:(?:real|last|actual|other) )?(?:<wolves>|<english_wolf_roles>)']
fellow_wolf: ['(?:fellow |co-)<wolves>', '<wolves> (?:partner|teammate|ally|buddy)']
partner: [partner, teammate, ally, packmate, <fellow_wolf>]
the: ['(?:(?:the|an?|your|our|one of the) )?(?:<genuine> )*']
genuine: [real, 'true', actual, one, only, genuine, simple, plain, regular, ordinary, village's, confirmed]

verdict:
  - '(?<human>not <a_wolf>|no (?:were)?wolf|(?:an? )?(?:human|villager|innocent|white|clean|town)\b)'
  - '(?<wolf><the>(?:<wolves>|black)\b)'
seems: ['<is>(?: <really>| <very>)*']
is: ["'s", "'re", ' is', ' are', ' seems?', ' looks?', ' feels?', ' sounds?', ' has been', ' (?:must|might|could) be']
very: [very, quite, so, pretty, a bit, '(?:the )?most', more, acting, being, 'like(?:ly)?', probably]
really: [actually, really, indeed, also, just, still, truly, definitely, clearly, certainly, in fact, now, hereby,
  'confirmed(?: as| to be)?', 100%]
already: ['(?: has| had| also| just| already)?']
