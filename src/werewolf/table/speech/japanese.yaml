# Japanese words of the game. Each is a regular expression, and may name another list, one of `src/words.yaml`, or
# one that `words.rs` adds.

# People.
me: [<self>, <i>]
us: ['<me>(?:たち|達|ら)', 我々, われわれ]
me_as_topic: ['<me>(?:[はがも]|こそが?|の(?:本当の)?(?:役職|正体)は|、)、?']
names: ['(?:<name>[と・])*<name>']
partner: [仲間, 相方, 相棒]
# Where a clause with no other subject starts.
opening: ['^', 、, '<me>[はがも]?']

# Roles.
any_role: ['(?<role><powers>|<others>)']
power: ['(?<role><powers>)']
wolf_side: ['<wolf_roles>(?:陣営|側|チーム|サイド)?']
village_side: [<village_roles>, 人間, 占い]
genuine: ['(?:この村の|本物の|本当の|真の?|唯一の|ただの|普通の|対抗(?:の|で|として)?)*']
actually: ['(?:(?:実は|じつは|本当[はに]|ほんまは|改めて|あらためて|ここで|では|じゃあ|まずは?|今日は?|正真正銘|確かに|間違いなく)、?)*']
co: [co, カミングアウト]
# As in 「役職: 人狼」.
role_label: [役職, 役割, 正体, 陣営, ロール, role, side, team]

# Results.
method: ['(?<seer>占い?)', '(?<medium>霊[媒能視]?)']
night: ['[昨今][夜晩日朝]']
result_is: ['^', 、, '結果は?', 判定は, たら, ところ, って]
black: [人狼, 狼, オオカミ, 黒, クロ, ●]
white: ['人間(?:さん|側)?', '村人(?:陣営|側)?', 市民, 白, シロ, ○, 非人狼]
is_not: ['(?:では?|じゃあ?|や)(?:ありません|ございません|ござらん|な(?:かった|い)|ね[えぇ]|あらへん)', 'と?(?:ちゃう|ちゃいま)']
verdict:
  - '(?:(?:なんと|残念ながら|やはり|やっぱり|確かに|間違いなく|見事)、?)?(?:<found_human>|<found_wolf>)'
found_human: ['(?<human>(?:人狼|狼|黒)<is_not>|(?:(?:人狼|狼|黒)(?:では|じゃ|や)なくて?、?)?(?:真っ)?<white>)']
found_wolf: ['(?:(?:人間|村人|白)(?:では|じゃ|や)なくて?、?)?(?<wolf>(?:真っ)?<black>)']
judged: ['の?判定', 'と(?:いう|の)(?:結果|判定)']
seems: ['[目め]', 寄, っぽ, 'だと[思考見]', 'と[見み]', に見え]

# Endings that assert.
do: [します, する, いたします, 致します, 'させて(?:いただ|頂)きます', 'させてもら(?:う|います)', しておきます, しておく, しちゃう,
  しちゃいます, いたす, 致す, しとく, すんで, させてもらいま]
is: ['(?:な[のん])?<copula>']
copula: [です, だ, である, でございます, でござる, であります, じゃ, や, っす, ッス, どす, でやんす, でありんす, にて候, なり, ナリ,
  ばい, たい, にゃ, ニャ, ざます, アル]
was: [でした, 'だった(?:[のん](?:です|だ|じゃ))?', であった, じゃった, やった, でございました, でござった, でありました, どした,
  'だっ?たん(?:や|よ)', でやんした]
# What may follow a verb that asserts. ね and か are not here: they ask, or repeat what another said.
close: [<stop>, '<tone>(?:が|けど|けれども?|から|ので(?:[^す]|$)|し、)']
stop: ['<tone>(?:、|$)']
tone: ['<particle>*(?:で|で[ぇー])?']
# A character's own ending is often a sound in katakana: だワン, でしたピョン.
particle: ['[よぞぜわさのんぅぉっーwう〜~べ]', にゃ, です, じゃ, もん, ねん, 'やで?', ぞい, わい, ばい, たい, っす, ちゃ, なり, ぴょん, のだ,
  でござる, '[ァ-ヶ]']
