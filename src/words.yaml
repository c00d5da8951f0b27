# Words that every reader of sentences shares. Each is a regular expression, for text in lower case and standard width.

# Negation.
not: ['な[いく]', なかっ, ません, ず]
english_not: ['\bnot\b', "n't", '\bnever\b']

# What opens a supposition, and what closes one.
suppose: ['もし(?:[^か]|$)', 仮に, '(?:例|たと)えば', '万が?一']
if: [なら, たら, れば, '場合は?']
english_if: ['\b(?:if|unless|whether|suppos(?:e|ing)|assum(?:e|ing)|imagine|hypothetically|maybe|perhaps)\b']

# What stands before these has no bearing on what follows.
but: ['[すただんい]が', けど, 'けれども?', しかし, でも, '一方で?', ばってん]
english_but: ['\b(?:but|however|yet|anyway)\b']

i: [私, わたくし, わたし, ワタシ, あたし, アタシ, あたい, 僕, ぼく, ボク, '俺様?', おれ, オレ, おいら, わし, ワシ, 儂, 我輩, 吾輩,
  我, 拙者, うち, ウチ, わい, ワイ, わて, わらわ, 妾, おら, オラ, あっし, 小生, 余, 自分]
