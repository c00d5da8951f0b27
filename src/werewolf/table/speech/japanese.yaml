# Japanese words of the game. Each is a regular expression, and may name another list, one of `src/words.yaml`, or
# one that `words.rs` adds.

# People.
me: [<self>, <i>]
us: ['<me>(?:たち|達|ら)', 我々, われわれ]
me_as_topic: ['<me>(?:[はがも]|こそが?|の(?:本当の)?(?:役職|正体)は|、)、?']
names: ['(?:<name>+[と・])*<name>']
partner: [仲間, 相方, 相棒]
# Where a clause with no other subject starts.
opening: ['^', 、, '<me>[はがも]?']

# Roles.
any_role: ['(?<role><powers>|<others>)']
power: ['(?<role><powers>)']
wolf_side: ['<wolf_roles>(?:陣営|側|チーム|サイド)?']
village_side: [<village_roles>, 人間, 占い]
genuine: ['(?:この村の|本物の|本当の|真の?|唯一の|ただの|普通の|最後の|しがない|正真正銘の|対抗(?:の|で|として)?)*']
actually: ['(?:(?:実は|じつは|本当[はに]|ほんまは|改めて|あらためて|ここで|では|じゃあ|まずは?|今日は?|正真正銘|確かに|間違いなく)、?)*']
co: [co, カミングアウト]
# As in 「役職: 人狼」.
role_label: [役職, 役割, 正体, 陣営, ロール, role, side, team]

# Results.
method: ['(?<seer>占い?)', '(?<medium>霊[媒能視]?)']
night: ['[昨今][夜晩日朝]', ゆうべ, 初日, '[0-9一二三四五]日目', 'day[0-9]']
result_is: ['^', 、, '結果は?', 判定は, たら, ところ, '[っう]て', たが, 見て, 調べて, を占い]
black: ['(?:人狼|狼|オオカミ)(?:さん)?', '黒色?', クロ, ●, werewolf]
white: ['人間(?:さん|側)?', '村人(?:陣営|側|さん)?', '村(?:陣営|側)', 市民, '白色?', シロ, ○, 非人狼, human]
is_not: ['(?:では?|じゃあ?|や)(?:ありません|ございません|ござらん|な(?:かった|い)|ね[えぇ]|あらへん)', 'と?(?:ちゃう|ちゃいま)']
verdict:
  - '(?:(?:なんと|残念ながら|やはり|やっぱり|確かに|間違いなく|見事|同じく|ちゃんと|無事|しっかり|確実に|完全に|明確に|はっきり|正真正銘|紛れもなく|ただの|普通の|清らかな|善良な)、?)?(?:<found_human>|<found_wolf>)'
found_human: ['(?<human>(?:人狼|狼|黒)<is_not>|(?:(?:人狼|狼|黒)(?:では|じゃ|や)なくて?、?)?(?:真っ|潔|確定?)?<white>)']
found_wolf: ['(?:(?:人間|村人|白)(?:では|じゃ|や)なくて?、?)?(?<wolf>(?:真っ)?<black>)']
# A word in kana before a verb, as in 「ミナをじっくり占った」.
adverb: ['[ぁ-ゑんァ-ヶ]{1,5}[りとてず]']
judged: ['の?判定', '(?:だった)?と(?:いう|の)(?:霊媒の?|占いの?)?(?:結果|判定)']
seems: ['[目め]', 寄, っぽ, 'だと[思考見]', 'と[見み]', に見え]

# After a verb's stem: it has happened, or holds now.
done: ['(?:(?:まし|てい?)?た(?:ん(?:だ|です)|ばかり)?|て(?:い?ます|い?る|おります|おる)|ます)?(?:<own_close>|理由|以上)']

# Votes.
today: [今日, 本日, 今回]
# The verbs, without their endings.
vote: ['(?:吊り|追放)に(?:投票|入)', '(?:[一1]|投)?票を?(?:入|投|集[中約]?|固|合わ|一本化|置)', 投票, '[一1]?票', 入, いれ, '吊り?', 追放, 処刑,
  処断, 排除, 裁, 'ロー?ラー?']
ballot: ['(?:投票|吊り|票|追放|処刑)(?:先|候補|対象)?']
# Words that may stand between a name and its verb.
at_once: ['(?:(?:<today>は?|即刻|まずは?|先に|すぐに?|優先して|仮で|暫定で?|ひとまず|一旦|とりあえず|やはり|やっぱり|このまま)、?)*']
# As in 「ミナ吊りで進めたい」.
approval: ['[いよ良]い', ええ, よか, 妥当, 賢明, 自然, 安全, 最善, ベスト, 筋, '先(?:決|だ|です)', 優先, 賛成, 同意, 推, 提案, 希望, 一択,
  寄り, 確定, 固定, '固め[るまた]', '決[まめ定]', 継続, 続行, 維持, '進[めむ]', '[い行][くきこ]', お願, 'まと[まめ]', 一致, 統一, '合わせ[るまよた]',
  '考え(?:て[いるまみも]|ます|る)', 詰め, 傾いて, 始め]
let_us: ['[よおこごそとぼもろ]う<own_close>', ましょう, 'たい<own_close>']

# Endings that assert.
do: [します, する, いたします, 致します, 'させて(?:いただ|頂)きます', 'させてもら(?:う|います)', しておきます, しておく, しちゃう,
  しちゃいます, いたす, 致す, しとく, すんで, させてもらいま]
is: ['(?:な[のん])?<copula>']
copula: [です, だ, である, でございます, でござる, であります, じゃ, や, っす, ッス, どす, でやんす, でありんす, にて候, なり, ナリ,
  ばい, たい, にゃ, ニャ, ざます, アル]
was: [でした, 'だった(?:[のん](?:です|だ|じゃ))?', であった, じゃった, やった, でございました, でござった, でありました, どした,
  'だっ?たん(?:や|よ)', でやんした]
# What may follow a verb that asserts. ね and か are not here: they ask, or repeat what another said.
close: [<stop>, '<tone>(?:が|けど|けれども?|から|ので(?:[^す]|$)|し、|けん|ばってん|さかい)']
# Where only the speaker can be meant, ね is a habit of speech: 「COするね」.
own_close: [<close>, '<tic>(?:、|$)']
tic: ['[よわ]?[ねな]']
stop: ['<tone>(?:、|$)']
tone: ['<particle>*(?:で|で[ぇー])?']
# A character's own ending is often a sound in katakana: だワン, でしたピョン.
particle: ['[よぞぜわさのんっーwうべ]', にゃ, です, じゃ, もん, ねん, 'やで?', ぞい, わい, ばい, たい, っす, ちゃ, なり, ぴょん, のだ,
  でござる, '[ァ-ヶ]']
