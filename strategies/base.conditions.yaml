# どの作戦でも使える条件です。自分の作戦の「条件:」にも、同じ書き方で足せます。
# The conditions that every strategy can use. Add your own in the same way, under `conditions:`.
#
# if:   成り立つときの式 / when it holds
# also: ほかの言い方。(a|b) は a でも b でもよく、N は数です / other wordings. (a|b) is either, and N is a number
# 「〜たら」「〜のとき」などの語尾と、if や when は、書かなくても読み取ります / Endings, `if` and `when` need no listing.
conditions:
  # 日 / the day
  初日:
    if: day <= 1
    also: [1日目, 最初の日, 初日だけ, first day, day 1]
  N日目:
    if: day == N
    also: [N日目だけ, 第N日, day N, N(st|nd|rd|th) day]
  N日目以降:
    if: day >= N
    also:
      - N日(目|)(以降|以後|から|以上)
      - (from|since) day N (|on|onward|onwards)
      - day N (+|or later|and later|and after|on|onward|onwards)
  N日目まで:
    if: day <= N
    also: [N日目以前, (until|through|up to|by) day N]
  初日以外:
    if: day >= 2
    also: [after (day 1|the first day)]
  昼:
    if: tool in ["speak", "vote", "last_words"]
    also: [昼間, by day, daytime]
  夜:
    if: tool in ["whisper", "divine", "guard", "attack"]
    also: [夜間, night, by night]

  # 卓の人数と、生きている人の数 / the table, and how many live
  N人:
    if: player_count == N
    also:
      - (|参加者が|人数が|全部で)N(人|名)(|村|戦|卓|制|ゲーム|の村|の卓|の対戦|の試合)
      - N (player|players) (|game|table)
      - (table|game) of N
  N人以上:
    if: player_count >= N
    also: [(参加者が|人数が)N人以上, N人以上の(村|卓), N (or more players|players or more)]
  N人以下:
    if: player_count <= N
    also: [(参加者が|人数が)N人以下, N人以下の(村|卓), N (or fewer players|players or fewer)]
  残りN人:
    if: alive_count == N
    also:
      - (残り|のこり|あと|生存者|生存|生き残り|残り人数|生存者数|最後の)(が|)N(人|名)
      - N人(生存|残った|に減った|になった)
      - (|only) N (|players) (|are) (left|alive|remain|remaining|living)
      - (last|final) N (|players)
  残りN人以下:
    if: alive_count <= N
    also:
      - (残り|のこり|生存者|生存|生き残り|残り人数|生存者数)(が|)N(人|名)(以下|以内)
      - (N or fewer|N or less|at most N) (|players) (|are) (left|alive|remain)
  残りN人以上:
    if: alive_count >= N
    also:
      - (残り|のこり|生存者|生存|生き残り|残り人数|生存者数)(が|)N(人|名)以上
      - (N or more|at least N) (|players) (|are) (left|alive|remain)
  最終日:
    if: exiles_left <= 1
    also:
      - (最後の|最終|ラスト)(日|追放|処刑|吊り|縄|投票|チャンス)(|のチャンス|の機会)
      - (あとがない|後がない|もう外せない)
      - (last|final) (day|exile|chance|chance to exile|vote)
  残りN縄:
    if: exiles_left == N
    also:
      - (残り|あと)N(縄|吊り|吊)
      - (縄|吊り|吊り縄|追放|処刑)が(残り|あと|)N(回|本)
      - N (exile|exiles) left

  # 自分への判定と疑い / what is said of this seat
  黒を出されたら:
    if: this_turn.called_wolf
    also:
      - (|占い師に|占い師から|占いで)(黒|クロ|人狼|狼)(|判定)(|を)(出された|だされた|打たれた|もらった|受けた|された|出しされた|出されている)
      - (|占い師に|占い師から|占いで)(黒|人狼|狼)(と|だと)(言われた|いわれた|判定された|占われた)
      - 黒出しを(された|受けた)
      - (called|named|divined|reported|declared) (|as) (a|) (wolf|werewolf|black)
      - accused by (a|the) seer
  白を出されたら:
    if: this_turn.cleared
    also:
      - (|占い師に|占い師から|占いで)(白|シロ|人間|村人)(|判定)(|を)(出された|だされた|打たれた|もらった|受けた|された|出しされた|出されている)
      - (|占い師に|占い師から|占いで)(白|人間|村人)(と|だと)(言われた|いわれた|判定された|占われた)
      - cleared (|by a seer|by the seer)
      - (called|divined|reported) (|as) (human|white)
  疑われたら:
    if: this_turn.suspected
    also:
      - (疑われ|うたがわれ|怪しまれ|あやしまれ)(た|ている|ていた|てる|てた)
      - 疑いを(かけられた|向けられた|持たれた)
      - (|being|under) (suspected|suspicion|accused|doubted)
  吊られそうなら:
    if: this_turn.in_danger
    also:
      - (吊られ|つられ|釣られ|追放され|処刑され)そう
      - (|自分に)票が(集まった|集まっている|集まりそう|集中した)
      - (ピンチ|危ない|あぶない|危なくなった)
      - (about to be|going to be|likely to be) (exiled|executed|lynched|voted out)
      - in danger

  # 名乗り / claims
  占い師がN人出たら:
    if: this_turn.seer_claims == N
    also:
      - (占い師|占い|占師|予言者)(co|のco|を名乗る人|)(が|)N(人|名|)(|だけ|のみ)(|出た|出ている|いる|いた|COした|名乗った|名乗り出た)
      - N人(が|の)(占い師|占い|占師|予言者)(を名乗った|COした|が出た|)
      - N seer(s|) (|claim|claims|claimants|have claimed|has claimed|come out|appear|are out)
      - (占い師|占い|占師|予言者|占)(|が|は|の|に)N(|人)CO(|した|している|していた|出た|が出た|ある|あった)
      - N(|人)CO(の|)(占い師|占い|占師|予言者|占)
      - N players claim (to be|) (the|) seer
      - N seer(s|) (CO|COs)
  占い師がN人以上出たら:
    if: this_turn.seer_claims >= N
    also:
      - (占い師|占い|占師|予言者)(co|のco|を名乗る人|)(が|)N(人|名)以上(|出た|出ている|いる|いた|COした|名乗った)
      - (占い師|占い|占師|予言者|占)(|が|は|の|に)N(CO以上|人CO以上|人以上CO)(|した|している|出た|ある)
      - (N or more|at least N|N+) seers (|claim|have claimed)
      - (N or more|at least N|N+) seer (claims|COs)
  占い師が複数出たら:
    if: this_turn.seer_claims >= 2
    also:
      - (占い師|占い|占師|予言者)(|CO)(|が)複数(|出た|出ている|いる|CO|COした|名乗った)
      - (several|multiple) seers (|claim|have claimed)
  占い師が出たら:
    if: this_turn.seer_claims > 0
    also:
      - (占い師|占い|占師|予言者)(co|のco|を名乗る人|)が(出た|出ている|COした|名乗った|名乗り出た)
      - (someone claims seer|seer has claimed|seer claims|seer is out)
  占い師が出ていなければ:
    if: this_turn.seer_claims == 0
    also:
      - (占い師|占い|占師|予言者)(co|のco|を名乗る人|)が(出ていない|出ていなかった|出ない|出なかった|出なければ|出ていなければ)
      - (no seer|no seer has claimed|nobody claims seer)
  霊媒師がN人出たら:
    if: this_turn.medium_claims == N
    also:
      - (霊媒師|霊媒|霊能者|霊能)(co|のco|を名乗る人|)(が|)N(人|名|)(|だけ|のみ)(|出た|出ている|いる|いた|COした|名乗った|名乗り出た)
      - N人(が|の)(霊媒師|霊媒|霊能者|霊能)(を名乗った|COした|が出た|)
      - N medium(s|) (|claim|claims|claimants|have claimed|has claimed|come out|appear|are out)
      - (霊媒師|霊媒|霊能者|霊能|霊)(|が|は|の|に)N(|人)CO(|した|している|していた|出た|が出た|ある|あった)
      - N(|人)CO(の|)(霊媒師|霊媒|霊能者|霊能|霊)
      - N players claim (to be|) (the|) medium
      - N medium(s|) (CO|COs)
  霊媒師がN人以上出たら:
    if: this_turn.medium_claims >= N
    also:
      - (霊媒師|霊媒|霊能者|霊能)(co|のco|を名乗る人|)(が|)N(人|名)以上(|出た|出ている|いる|いた|COした|名乗った)
      - (霊媒師|霊媒|霊能者|霊能|霊)(|が|は|の|に)N(CO以上|人CO以上|人以上CO)(|した|している|出た|ある)
      - (N or more|at least N|N+) mediums (|claim|have claimed)
      - (N or more|at least N|N+) medium (claims|COs)
  霊媒師が複数出たら:
    if: this_turn.medium_claims >= 2
    also:
      - (霊媒師|霊媒|霊能者|霊能)(|CO)(|が)複数(|出た|出ている|いる|CO|COした|名乗った)
      - (several|multiple) mediums (|claim|have claimed)
  霊媒師が出たら:
    if: this_turn.medium_claims > 0
    also:
      - (霊媒師|霊媒|霊能者|霊能)(co|のco|を名乗る人|)が(出た|出ている|COした|名乗った|名乗り出た)
      - (someone claims medium|medium has claimed|medium claims|medium is out)
  霊媒師が出ていなければ:
    if: this_turn.medium_claims == 0
    also:
      - (霊媒師|霊媒|霊能者|霊能)(co|のco|を名乗る人|)が(出ていない|出ていなかった|出ない|出なかった|出なければ|出ていなければ)
      - (no medium|no medium has claimed|nobody claims medium)
  狩人がN人出たら:
    if: this_turn.bodyguard_claims == N
    also:
      - (狩人|騎士)(co|のco|を名乗る人|)(が|)N(人|名|)(|だけ|のみ)(|出た|出ている|いる|いた|COした|名乗った|名乗り出た)
      - N人(が|の)(狩人|騎士)(を名乗った|COした|が出た|)
      - N bodyguard(s|) (|claim|claims|claimants|have claimed|has claimed|come out|appear|are out)
      - (狩人|騎士|狩)(|が|は|の|に)N(|人)CO(|した|している|していた|出た|が出た|ある|あった)
      - N(|人)CO(の|)(狩人|騎士|狩)
      - N players claim (to be|) (the|) bodyguard
      - N bodyguard(s|) (CO|COs)
  狩人がN人以上出たら:
    if: this_turn.bodyguard_claims >= N
    also:
      - (狩人|騎士)(co|のco|を名乗る人|)(が|)N(人|名)以上(|出た|出ている|いる|いた|COした|名乗った)
      - (狩人|騎士|狩)(|が|は|の|に)N(CO以上|人CO以上|人以上CO)(|した|している|出た|ある)
      - (N or more|at least N|N+) bodyguards (|claim|have claimed)
      - (N or more|at least N|N+) bodyguard (claims|COs)
  狩人が複数出たら:
    if: this_turn.bodyguard_claims >= 2
    also:
      - (狩人|騎士)(|CO)(|が)複数(|出た|出ている|いる|CO|COした|名乗った)
      - (several|multiple) bodyguards (|claim|have claimed)
  狩人が出たら:
    if: this_turn.bodyguard_claims > 0
    also:
      - (狩人|騎士)(co|のco|を名乗る人|)が(出た|出ている|COした|名乗った|名乗り出た)
      - (someone claims bodyguard|bodyguard has claimed|bodyguard claims|bodyguard is out)
  狩人が出ていなければ:
    if: this_turn.bodyguard_claims == 0
    also:
      - (狩人|騎士)(co|のco|を名乗る人|)が(出ていない|出ていなかった|出ない|出なかった|出なければ|出ていなければ)
      - (no bodyguard|no bodyguard has claimed|nobody claims bodyguard)
  名乗ったら:
    if: this_turn.has_claimed
    also:
      - (|すでに|もう)(|役職を)(名乗った|名乗っている|名乗っていた|名乗り出た|COした|COしている|COしていた|カミングアウトした)(|あと|後)
      - (CO後|CO済み|CO済|名乗り済み)
      - (|having|already|after|after I have) (claimed|claiming|claim) (|a role)
  名乗る前:
    if: not this_turn.has_claimed
    also:
      - (|まだ)(|役職を)(名乗って|COして)(いない|ない|いなければ|いなかった|いないうち)
      - (CO前|COする前|未CO|潜伏中)
      - (before claiming|not claimed|not claimed yet|not yet claimed|unclaimed)
  対抗が出たら:
    if: this_turn.has_rival
    also:
      - (対抗|対抗CO|偽物|偽者)(が出た|が出ている|がいる|がいた|された)
      - (contested|counterclaimed|rival|rival claims|rival appears)

  # 結果 / results
  人狼を見つけたら:
    if: this_turn.found_wolf
    also:
      - (人狼|狼|黒)(を|が)(見つけた|みつけた|見つけている|見つけていた|発見した|引いた|当てた|見つかった)
      - (|having) (found|find) (a|the|) (wolf|werewolf)
  人狼を見つけていなければ:
    if: not this_turn.found_wolf
    also:
      - (|まだ)(人狼|狼|黒)(を見つけて|を引いて|が見つかって)(いない|いなければ|いなかった)
      - (no wolf found|not found a wolf)
  黒が出たら:
    if: this_turn.wolf_reported
    also:
      - (|誰かに|ほかの人に|他の人に)(黒|黒判定|人狼判定|人狼の判定)が(出た|出ている|出ていた)
      - someone (is|has been) called a (wolf|werewolf)

  # 仲間の人狼 / allies
  仲間が黒を出されたら:
    if: this_turn.ally_called_wolf
    also:
      - (仲間|相方|味方|仲間の人狼|仲間の狼)(が|に)(黒|黒判定|人狼判定)(を出された|が出た|を打たれた|された|出しされた)
      - (仲間|相方|味方|仲間の人狼|仲間の狼)が人狼(と|だと)(言われた|判定された)
      - (ally|partner) (|is) called a (wolf|werewolf)
  仲間が疑われたら:
    if: this_turn.ally_suspected
    also:
      - (仲間|相方|味方|仲間の人狼|仲間の狼)が(疑われ|怪しまれ)(た|ている|ていた)
      - (ally|partner) (|is) (suspected|accused)
  仲間が吊られそうなら:
    if: this_turn.ally_in_danger
    also:
      - (仲間|相方|味方|仲間の人狼|仲間の狼)が(吊られそう|つられそう|追放されそう|処刑されそう|ピンチ|危ない|あぶない|危なくなった|危険)
      - (仲間|相方|味方|仲間の人狼|仲間の狼)に票が(集まった|集まっている|集まりそう)
      - (ally|partner) (|is) (in danger|about to be exiled)
  仲間が死んだら:
    if: this_turn.ally_dead
    also:
      - (仲間|相方|味方|仲間の人狼|仲間の狼)が(死んだ|死んでいる|死亡した|吊られた|つられた|追放された|処刑された|いなくなった|やられた)(|あと|後)
      - (ally|partner) (dead|is dead|dies|died|has died|is exiled|was exiled|is gone)

  # 昨夜 / last night
  犠牲者が出なかったら:
    if: this_turn.no_victim
    also:
      - (|昨夜|夜に|昨夜の)(犠牲者|死者|死体|被害者)(|が|の)(出なかった|でなかった|いなかった|いない|いなければ|出なければ|なし|ない|ゼロ)(|日|朝|夜)
      - (|昨夜)(誰も|だれも)(死ななかった|襲われなかった|襲撃されなかった|噛まれなかった)(|日|朝|夜)
      - (平和|平和な朝|平和な夜|平和が出た|襲撃失敗|襲撃が失敗した|襲撃に失敗した|GJ|GJが出た)
      - (平和|平和な夜|平和な朝|平和だった夜|平和の夜|襲撃失敗|GJ)(の翌日|の翌朝|の次の日|の次の朝|のあと|の後|後|明け|の日|の朝|が明けた)
      - (犠牲者|死者|死体|被害者)(が出なかった|がいなかった|のない|のいない|なしの|ゼロの)(|夜の)(翌日|翌朝|次の日|次の朝|あと|後)
      - (誰も死ななかった|誰も襲われなかった|襲撃が失敗した|襲撃に失敗した|平和だった|平和が出た|GJが出た)(|夜の)(翌日|翌朝|次の日|次の朝|あと|後)
      - (昨夜|昨晩|前の夜|前夜|夜)(が|は|)平和
      - (day|morning) after (a|the) (peaceful night|quiet night|night with no victim|night with no death|failed attack)
      - (last night|night) was peaceful
      - (|after a) (peaceful night|night with no victim|no victim|nobody died|no one died) (|last night)
  護衛に成功したら:
    if: this_turn.guard_worked
    also:
      - 護衛(に|が|)成功(|した)
      - 護衛(成功の|に成功した|が成功した|成功した)(|夜の)(翌日|翌朝|次の日|次の朝|あと|後)
      - (day|morning) after (a successful guard|the guard worked)
      - guard (worked|succeeded)

  # その日の何回目の発言か / which speech of the day
  最初の発言:
    if: this_turn.speeches == 0
    also:
      - (|その日の|その日|今日の|1日の|毎日の|朝の)(最初|はじめ|初め|初回|1回目|1度目)の発言
      - (第1声|初回発言|朝1番|朝いちばん)
      - first speech (|of the day)
  N回目の発言:
    if: this_turn.speeches + 1 == N
    also: [(|その日の|今日の)N(回|度)目の発言, speech N]
  2回目以降の発言:
    if: this_turn.speeches > 0
    also:
      - (|その日の|今日の)2(回|度|巡)目(以降|から)(|の発言)
      - (later|second or later) (speech|speeches) (|of the day)

  # 人狼陣営の票が過半数になりそうなとき / the wolf side has the votes
  パワープレイ:
    if: this_turn.has_votes
    also:
      - (PP|パワープレイ|パワープレー)(|できる|ができる|可能|が可能|できそう)
      - (|人狼陣営の|人狼陣営が|人狼側の|人狼側が)(票が|票で|)(過半数|過半数を取った|過半数を取れる|過半数を占めた|多数派|多数)
      - (|人狼陣営の|人狼陣営が)票(が足りる|が足りた|が足りている|で勝てる|で勝っている|がそろった)
      - (wolf side has|wolves have|we have) the (votes|majority)
      - power play
