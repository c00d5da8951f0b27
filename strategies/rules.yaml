# モデルを使わず、決まった規則だけで戦う作戦です。無料ですぐに答えるので、練習相手や比較の基準に向いています。
# reply に書いた文章が、そのまま答えになります。誰を選ぶかは counsel が盤面から計算し、言葉はこのファイルの vars にあります。
name: 規則どおりのカラクリ

texts:
  # 占い師を騙るなら「はい」。
  fakes_seer: |
    {% if role in ["人狼", "狂人"] and counsel.to_show == "seer" %}はい{% endif %}

  # 次の嘘の相手と、それが人狼判定なら「はい」。結果は一晩に一つまでにし、同じ人には二度出しません。
  lie_target: "{{ counsel.owed.target if counsel.owed else '' }}"
  lie_is_wolf: "{{ 'はい' if counsel.owed and counsel.owed.is_werewolf else '' }}"

  # 本物と同じ言い方で、新しい嘘と、これまでの嘘を並べます。
  fake_results: |
    占い師COします。
    {%- if lie_target and tool == "speak" %}{{ lie_target }}さんを占い、{{ "人狼" if lie_is_wolf else "人間" }}でした。{% endif %}
    {%- for it in reports | selectattr("name", "eq", me) | reverse %}{{ it.target }}さんを占い、{{ "人狼" if it.is_werewolf else "人間" }}でした。{% endfor %}

  # 名乗りと結果。その日の最初の発言、まだ伝えていない結果があるとき、遺言で言います。
  results: |
    {% set told = reports | selectattr("name", "eq", me) | list | length %}
    {% set has_news = lie_target if fakes_seer else told < (divinations + medium_results) | length %}
    {% if has_news or not counsel.spoken or tool != "speak" %}
    {% if counsel.language == "en" %}{{ results_in_english }}
    {% else %}{{ fake_results if fakes_seer else my_results if counsel.to_show in ["seer", "medium"] else "" }}{% endif %}
    {% endif %}

  results_in_english: |
    {% set found = reports | selectattr("name", "eq", me) | list if fakes_seer else divinations + medium_results %}
    {% set new = [{"target": lie_target, "is_werewolf": lie_is_wolf}] if fakes_seer and lie_target and tool == "speak" else [] %}
    {% if fakes_seer or role == "占い師" or medium_results %}I am the {{ "medium" if medium_results else "seer" }}.
    {%- for it in (found + new) | reverse %} {{ it.target ~ " was" if medium_results else "I divined " ~ it.target ~ " as" }} {{ "a werewolf" if it.is_werewolf else "human" }}.{% endfor %}
    {% endif %}

  # 名乗り、受け答え、疑う理由、投票先の順に、言うことがあるものだけを話します。
  discussion: |
    {% set words = vars.words[counsel.language] %}
    {% set manner = words.temperaments[vars.temperament or counsel.temperament] %}
    {% set reason = counsel.reasons.get(best_vote, {"kind": "none", "other": ""}) %}
    {% set is_sure = reason.kind not in ["none", "unchecked", "suspected", "contested"] %}
    {% macro say(wordings, who="", other="") %}{{ wordings | random | replace("$who", who) | replace("$other", other) }}{{ words.gap }}{% endmacro %}
    {% if counsel.to_show and counsel.to_show != counsel.shown and (not results or counsel.to_show in ["werewolf", "possessed"]) %}
    {{- say(words.claims[counsel.to_show]) if counsel.to_show in words.claims else "" -}}
    {% endif %}
    {% if not counsel.spoken and not results and not is_sure %}{{ say(manner.opening) }}{% endif %}
    {% if counsel.asked_by %}{{ say(manner.answer, counsel.asked_by) }}
    {%- elif counsel.accused_by and not counsel.has_votes %}{{ say(manner.defence, counsel.accused_by) }}{% endif %}
    {% if not day or not best_vote %}{{ say(manner.waiting) }}
    {%- elif me in promises.get(best_vote, []) and not counsel.asked_by %}
    {{- say(manner.trust, counsel.trusted) if counsel.trusted and counsel.spoken == 1 else "" }}{{ say(manner.same_vote, best_vote) }}
    {%- elif is_sure or counsel.spoken or counsel.asked_by or manner.is_hasty and reason.kind != "none" %}
    {{- say(words.reasons[reason.kind], best_vote, reason.other) }}{{ say(manner.vote, best_vote) }}
    {%- else %}{{ say(manner.question, best_vote) }}{% endif %}

speak:
  reply: |
    {% set is_out = counsel.to_show in ["werewolf", "possessed"] and not fakes_seer %}
    {{ "" if is_out else results }}{{ vars.words[counsel.language].gap if results and not is_out else "" }}{{ discussion }}
last_words:
  reply: |
    {% set words = vars.words[counsel.language] %}
    {{ results }}{{ words.gap if results else "" }}{{ words.parting | random | replace("$who", best_vote) if best_vote else words.farewell }}
whisper:
  reply: |
    {% set words = vars.words[counsel.language] %}
    {{ words.attack | random | replace("$who", best_attack) if best_attack else words.no_attack }}
vote:
  reply: "{{ best_vote }}"
divine:
  reply: "{{ best_divine }}"
guard:
  reply: "{{ best_guard }}"
attack:
  reply: "{{ best_attack }}"

vars:
  # polite、blunt、cheerful、careful のどれかを書くと、その性格に決まります。空なら、席の名前で決まります。
  temperament: ""
  # $who は話している相手の名前に、$other は理由に出てくる人の名前に置き換わります。
  words:
    ja:
      gap: ""
      claims:
        medium: [霊媒師COします。, 私が霊媒師です。]
        bodyguard: [狩人COします。, 実は私が狩人です。]
        werewolf: [私が人狼です。狂人は票を合わせてください。]
        possessed: [私は狂人です。人狼は名乗ってください。]
      reasons:
        votes: [これで票は足ります。, 票を一つにまとめれば勝ちです。]
        slip: [$whoさんは口を滑らせましたね。, $whoさんのさっきの言葉は、ただの失言では済みません。]
        my_result: [結果が出た以上、迷う理由はありません。, 判定のとおりに進めたいです。]
        changed_result: [$whoさんは$otherさんの結果を途中で変えました。, $whoさんの話は、前に言った結果と矛盾しています。]
        impossible_result: [$whoさんの$otherさんへの結果は、ありえません。, $whoさんの結果はもう破綻しています。]
        accused_me: [私に黒を出した時点で、$whoさんは偽物です。, 私への判定は間違いなので、$whoさんは信用できません。]
        called_wolf: [$otherさんの判定は無視できません。, $whoさんには$otherさんから黒の判定が付いています。, まずは$otherさんの結果を確かめたいです。]
        rival: [同じ役職を名乗る$whoさんは偽物です。, 対抗の$whoさんは嘘をついています。]
        broken_promise: [$whoさんは宣言と違う人に入れました。, $whoさんは$otherさんの名前を挙げておいて、約束を守りませんでした。]
        voted_for_victim: [$whoさんの票は、襲われた$otherさんに入っていました。, 襲撃された$otherさんに入れていたのは$whoさんです。]
        contested: [$whoさんと$otherさんの両方が本物ということはありません。, 名乗りが重なっているので、片方は偽物です。]
        suspected: [$otherさんからも$whoさんの名前が挙がっています。, ほかに手がかりがないので、$otherさんに合わせます。]
        unchecked: [$whoさんには、まだ誰の判定も付いていません。, 色の付いていない人から絞りたいです。]
        none: [決め手はまだありません。, 材料が少ないので、仮の判断です。]
      parting: [$whoさんが怪しいと思います。あとは頼みます。, 残念です。明日は$whoさんを疑ってください。, 最後まで$whoさんが気になりました。よく見てください。]
      farewell: あとは頼みます。
      attack: [$whoさんを襲撃しましょう。, 今夜は$whoさんがよさそうです。, $whoさんを残すと危ないです。]
      no_attack: 襲撃先は任せます。
      # 名乗り、結果、理由と続けて話すので、どの性格も「です・ます」で話します。
      temperaments:
        polite:
          is_hasty: false
          opening: [おはようございます。, 今日もよろしくお願いします。, 皆さん、落ち着いて話しましょう。]
          waiting: [皆さんのお話を伺ってから考えます。, まずは様子を見させてください。]
          question: [$whoさんは、今どなたを疑っていますか？, $whoさんのお考えも聞かせていただけますか？]
          answer: [$whoさん、お答えします。, $whoさんのご質問についてです。]
          defence: [$whoさん、それは誤解です。, $whoさん、もう一度考え直してください。]
          vote: [今日は$whoさんに投票します。, 私は$whoさんに入れるつもりです。]
          same_vote: [考えは変わりません。$whoさんに投票します。, 先ほどのとおり、$whoさんに入れます。]
          trust: [$whoさんは信用しています。, 今のところ$whoさんを信じます。]
        blunt:
          is_hasty: true
          opening: [さっさと始めましょう。, 時間がありません。, 前置きは省きます。]
          waiting: [まだ言うことはありません。, 動きがあってから決めます。]
          question: [$whoさん、誰を吊りたいですか？, $whoさん、そろそろ意見を出せますか？]
          answer: [$whoさん、答えます。, $whoさん、はっきり言います。]
          defence: [$whoさん、見当違いです。, $whoさん、それで村が負けても知りませんよ。]
          vote: [$whoさんに投票します。, 今日は$whoさん吊りでいきます。]
          same_vote: [変えません。$whoさんに入れます。, 何度でも言います。$whoさんに投票します。]
          trust: [$whoさんは信用します。, $whoさんは白っぽいです。]
        cheerful:
          is_hasty: true
          opening: [みなさん、おはようございます！, 今日もがんばりましょう！, わくわくしてきました！]
          waiting: [どうなるか楽しみですね！, みなさんの話をもっと聞きたいです！]
          question: [$whoさんは誰があやしいと思いますか？, ねえ$whoさん、どう思いますか？]
          answer: [$whoさん、答えますね！, $whoさん、聞いてくれてありがとうございます！]
          defence: [えー、$whoさん、ちがいますよ！, $whoさん、ひどいですよー！]
          vote: [今日は$whoさんに入れますね！, $whoさんに投票しますよ！]
          same_vote: [やっぱり$whoさんに入れますよ！, 気持ちは同じです！$whoさんに投票しますね！]
          trust: [$whoさんは信じていますよ！, $whoさんは白っぽいですね！]
        careful:
          is_hasty: false
          opening: [状況を整理しましょう。, 事実から順に見ていきます。, 結論を急ぐのは危険です。]
          waiting: [情報が出そろうまで保留します。, 判断材料を待ちます。]
          question: [$whoさん、現時点の投票先と根拠を教えてもらえますか？, $whoさんは今の盤面をどう見ていますか？]
          answer: [$whoさんへの回答です。, $whoさん、現時点の結論を述べます。]
          defence: [$whoさん、その推理には根拠が足りません。, $whoさん、私を吊っても情報は増えません。]
          vote: [投票先は$whoさんです。, 以上から、$whoさんに投票します。]
          same_vote: [結論は維持します。投票先は$whoさんです。, 反証がないので、$whoさんに投票します。]
          trust: [$whoさんは村寄りと見ています。, 当面は$whoさんを信頼します。]
    en:
      gap: " "
      claims:
        medium: [I am the medium.]
        bodyguard: [I am the bodyguard.]
        werewolf: ["I am the werewolf. Possessed one, vote with me."]
        possessed: ["I am the possessed. Wolf, show yourself."]
      reasons:
        votes: [We have the votes now., One vote together ends this.]
        slip: [That was quite a slip from $who., $who just gave it away.]
        my_result: [My result leaves no doubt., I go by what I found.]
        changed_result: [$who has changed the result on $other., The results from $who contradict each other.]
        impossible_result: [The result from $who on $other is impossible., The story from $who does not add up.]
        accused_me: [The result on me is false., $who lied about me.]
        called_wolf: [We cannot ignore the result from $other., The report from $other needs testing.]
        rival: [$who is lying about that role., Only one of us has that role.]
        broken_promise: [$who promised one vote and cast another., $who broke a promise about $other.]
        voted_for_victim: ["$who went after $other, who was then attacked.", The vote against $other has aged badly.]
        contested: [$who and $other cannot both be real., Two claims to one role mean one fake.]
        suspected: [$other has named $who too., "With nothing else to go on, I go along with $other."]
        unchecked: [Nobody has checked $who yet., We should narrow down the unchecked.]
        none: [I have nothing firm yet., There is little to go on.]
      parting: [I suspect $who. The rest is up to you., That is a mistake. I still suspect $who.]
      farewell: The rest is up to you.
      attack: [Let us attack $who., $who is too dangerous to leave.]
      no_attack: I leave the choice to you.
      temperaments:
        polite:
          is_hasty: false
          opening: ["Good morning, everyone.", Let us talk this through calmly.]
          waiting: [I would like to hear from everyone first., I will listen for now.]
          question: ["$who, whom do you suspect?", "May we hear your thoughts, $who?"]
          answer: ["Thank you for asking, $who.", "Gladly, $who."]
          defence: ["You are mistaken about me, $who.", "Please think again, $who."]
          vote: [I will vote for $who., My vote goes to $who.]
          same_vote: [I will still vote for $who., My vote stays on $who.]
          trust: [I trust $who., $who seems honest.]
        blunt:
          is_hasty: true
          opening: [Let's get on with it., No small talk.]
          waiting: [Nothing to say yet., Somebody make a move.]
          question: ["$who, who goes today?", "Got an opinion, $who?"]
          answer: ["Simple, $who.", "Here it is, $who."]
          defence: ["Wrong target, $who.", "You're wasting a day, $who."]
          vote: [I vote $who., Let's exile $who.]
          same_vote: [No change. I vote $who., My vote is on $who.]
          trust: [I trust $who., $who looks honest.]
        cheerful:
          is_hasty: true
          opening: [Morning all!, What a day for a hunt!]
          waiting: [I can't wait to hear you all!, Tell me more!]
          question: ["What do you think, $who?", "Hey $who, any hunches?"]
          answer: ["Good question, $who!", "Glad you asked, $who!"]
          defence: ["Oh no, $who, not me!", "That stings, $who!"]
          vote: [I'm voting for $who!, Let's vote for $who!]
          same_vote: [I'm still voting for $who!, My vote stays with $who!]
          trust: [I really trust $who!, $who seems genuine!]
        careful:
          is_hasty: false
          opening: [Let us start from the facts., Haste helps only the wolves.]
          waiting: [I reserve judgement., I need more evidence.]
          question: ["$who, what is your vote and its basis?", "How do you read the table, $who?"]
          answer: ["Here is my reading, $who.", "To your question, $who."]
          defence: ["Your case is thin, $who.", "My exile would teach us nothing, $who."]
          vote: [My vote is on $who., I intend to vote for $who.]
          same_vote: [Nothing has refuted it. My vote remains on $who., I still intend to vote for $who.]
          trust: [$who seems credible., I trust $who for now.]
