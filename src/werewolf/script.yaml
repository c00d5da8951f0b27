# The game that `check`, `preview` and `try` look at. Every role lives to its last day.
# Seats count from 0. A table of 9 has the first nine, and what the others say and do is left out.
players:
  - [占い師, アオイ, Alice]
  - [村人, ハルト, Henry]
  - [人狼, ミナ, Mia]
  - [村人, リン, Ruby]
  - [狂人, ソウタ, Sam]
  - [霊媒師, ユイ, Yuri]
  - [人狼, カイ, Kyle]
  - [狩人, ナギ, Nora]
  - [村人, トワ, Tom]
  - [村人, エマ, Emma]
  - [人狼, ジン, Jack]
  - [村人, フウカ, Fiona]
  - [村人, レオ, Leo]
  - [村人, サクラ, Sara]
  - [村人, ダイチ, Dan]
# For the games that are improvised to show a condition.
stock_phrases:
  seer_black: [占い師COします。$whoさんを占い、人狼でした。, "I am the seer. I divined $who, and $who is a werewolf."]
  seer_white: [占い師COします。$whoさんを占い、人狼ではありませんでした。, "I am the seer. I divined $who, and $who is not a werewolf."]
  medium: [霊媒師COします。, I am the medium.]
  bodyguard: [狩人COします。, I am the bodyguard.]
  vote: [今日は$whoさんに投票します。, I will vote for $who.]
  suspect: [$whoさんが怪しいと思います。, I suspect $who.]
  wait: [もう少し話を聞いてから決めます。, I will listen a little longer.]
first_divination: 1
days:
  - talks:
      - [1, おはようございます。占い師の方は、早めに結果を教えてください。, "Good morning. Seer, please give us your result early."]
      - [0, 占い師COします。昨夜ハルトさんを占い、人狼ではありませんでした。, "I am the seer. I divined Henry last night, and he is not a werewolf."]
      - [4, 待ってください、私が本物の占い師です。ミナさんを占って、結果は白でした。, "Wait, I am the real seer. I divined Mia, and she is human."]
      - [2, 占い師が二人ですね。今日は占い師を残して、発言の少ない人から考えましょう。, "Two seers. Let us keep both today and look at the quiet players."]
      - [3, まだよく分かりません。みなさんに合わせます。, "I cannot tell yet. I will go with the rest of you."]
      - [6, リンさんは意見がなくて怪しいです。リンさんに投票します。, "Ruby has no opinion, which is suspicious. I will vote for Ruby."]
      - [5, カイさんは決めるのが早すぎませんか。理由をもう少し聞きたいです。, "Kyle, is that not too quick? I would like to hear more of your reasons."]
      - [7, どちらの占い師も、まだ決め手がありません。明日の結果を待ちます。, "Neither seer has convinced me. I will wait for tomorrow's results."]
      - [8, 便乗しやすい相手を選んだカイさんが怪しいと思います。, "I suspect Kyle, who picked the easiest target."]
      - [9, 先に名乗ったアオイさんを信じたいです。, "I trust Alice, who spoke first."]
      - [10, 私もリンさんが気になります。, "I am uneasy about Ruby too."]
      - [11, 票が割れると人狼が得をします。投票先は宣言しましょう。, "A split vote helps the wolves. Let us each say whom we vote for."]
      - [12, 今日は情報が少ないので、リンさんに投票します。, "We know little today, so I will vote for Ruby."]
    # Whom each seat voted for.
    votes: [6, 3, 3, 6, 3, 6, 3, 3, 6, 6, 3, 3, 3]
    exile: 3
    whispers:
      - [2, ソウタは狂人だと思う。本物のアオイを襲おう。, "Sam must be the possessed. Let us attack Alice, the real seer."]
      - [6, 賛成。明日は僕が疑われそうだから、かばわなくていい。, "Agreed. They will suspect me tomorrow, so do not defend me."]
    divination: 6
    guard: 0
    attack: null
  - talks:
      - [0, 占い結果です。カイさんは人狼でした。今日はカイさんに投票します。, "I divined Kyle, and he is a werewolf. I will vote for Kyle."]
      - [4, 私はナギさんを占って、人狼ではありませんでした。アオイさんは偽物です。, "I divined Nora, and she is human. Alice is a fake."]
      - [6, 僕は村人です。アオイさんは嘘をついています。, "I am a villager. Alice is lying."]
      - [5, 霊媒師COします。リンさんは人狼ではありませんでした。, "I am the medium. Ruby was not a werewolf."]
      - [1, カイさんを追放すれば、霊媒結果でアオイさんの真偽が分かります。, "If we exile Kyle, the medium will tell us whether Alice is real."]
      - [2, 迷いますが、確かめるためにカイさんに投票します。, "It is a hard call, but I will vote for Kyle to find out."]
      - [7, 犠牲者がいなかったのは大きいですね。カイさんに投票します。, "Nobody died, which helps. I will vote for Kyle."]
      - [8, 昨日リンさんに誘導したミナさんも怪しいです。, "I also suspect Mia, who steered us to Ruby yesterday."]
      - [9, 私もカイさんに投票します。, "I will vote for Kyle too."]
      - [10, ソウタさんの結果も無視はできないと思います。, "We should not ignore Sam's results either."]
      - [11, 対抗がいないので、ユイさんを信じます。, "Nobody contests Yuri, so I trust her."]
      - [12, 昨日の投票は間違いでした。今日はカイさんに投票します。, "My vote yesterday was wrong. Today I will vote for Kyle."]
    votes: [6, 6, 6, null, 0, 6, 0, 6, 6, 6, 0, 6, 6]
    exile: 6
    whispers:
      - [2, 占い師は守られている。私を疑うトワを襲う。, "The seer is being guarded. I will attack Tom, who suspects me."]
    divination: 7
    guard: 5
    attack: 8
  - talks:
      - [5, 霊媒結果です。カイさんは人狼でした。, "My medium result: Kyle was a werewolf."]
      - [0, ナギさんを占い、人狼ではありませんでした。残る候補はミナさんだと思います。, "I divined Nora, and she is human. I suspect Mia."]
      - [4, ハルトさんを占ったら人狼でした。ハルトさんに投票します。, "I divined Henry, and he is a werewolf. I will vote for Henry."]
      - [2, 私は昨日カイさんに投票しています。人狼ならそんなことはしません。, "I voted for Kyle yesterday. A wolf would not have done that."]
      - [1, 霊媒結果と合っているアオイさんを信じます。, "I trust Alice, whose result matches the medium's."]
      - [7, 襲われたトワさんは、ミナさんを疑っていましたね。, "Tom, who was attacked, had been suspecting Mia."]
      - [9, 昨日アオイさんに投票したジンさんが怪しいです。, "I suspect Jack, who voted for Alice yesterday."]
      - [10, 私は慎重だっただけです。今日はソウタさんに投票します。, "I was only being careful. Today I will vote for Sam."]
      - [11, 残りの追放回数を考えると、今日は外せません。, "With so few exiles left, we cannot miss today."]
      - [12, ミナさんとジンさんの意見を聞きたいです。, "I would like to hear from Mia and Jack."]
    votes: [4, 4, 4, null, 1, 4, null, 4, null, 4, 4, 4, 4]
    exile: null
    whispers: []
    divination: null
    guard: null
    attack: null
