//! Sentences and what they do. The speaker is always the first player.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;

const JAPANESE: &[&str] = &["アオイ", "ミナ", "ミナト", "リン", "光", "はる", "山田 太郎"];
const CAST: &[&str] = &["アオイ", "ミナ", "ケンジ", "リン", "タクミ", "ハルト", "サクラ", "リュウジ"];
const ENGLISH: &[&str] = &["Alice", "Bob", "Bobby", "Will", "Carol", "Иван"];
const AGENTS: &[&str] = &["Agent[01]", "Agent[02]", "Agent[03]", "Agent[12]"];

fn read(players: &[&str], text: &str) -> Arc<[SpeechAct]> {
    let names = players.iter().map(|name| name.to_string()).collect_vec();
    SpeechReader::new(&names).read(0, text)
}

/// A verdict shows as `Bob=wolf`, with `!` when it is worded as the speaker's own result.
fn describe(players: &[&str], text: &str) -> String {
    let acts = read(players, text);
    let is_shown = |act: &&SpeechAct| match act {
        SpeechAct::Because(_) | SpeechAct::Unclear | SpeechAct::Mention { .. } => false,
        SpeechAct::Giveaway(_) => lets_slip(&acts),
        _ => true,
    };
    let words = acts.iter().filter(is_shown).map(|act| match *act {
        SpeechAct::Claim(role) => role.english().to_owned(),
        SpeechAct::Retract(role) => format!("not {}", role.map_or("that", Role::english)),
        SpeechAct::Verdict(Judgement { target, is_werewolf, basis, .. }) => {
            let mark = if basis >= Basis::Announcement { "!" } else { "" };
            format!("{}={}{mark}", players[target], if is_werewolf { "wolf" } else { "human" })
        }
        SpeechAct::Stance(attitude, target) => format!("{attitude:?} {}", players[target]),
        SpeechAct::OwnVote => "Vote self".to_owned(),
        _ => "slip".to_owned(),
    });
    words.unique().join(", ")
}

/// Each line is `speech => acts`, or only a speech that does nothing.
#[track_caller]
fn check(players: &[&str], cases: &str) {
    let wrong = cases.lines().filter_map(|case| {
        let (text, expected) = case.trim().split_once(" => ").unwrap_or((case.trim(), ""));
        let read = describe(players, text);
        (read != expected).then(|| format!("{text}\n    read as [{read}], not [{expected}]"))
    });
    let wrong = wrong.collect_vec();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn japanese_claims() {
    check(
        JAPANESE,
        "私は占い師です。 => seer
        おはようございます、実は僕が本物の霊能者なんだ！ => medium
        占いＣＯ！ => seer
        【霊媒CO】よろしく => medium
        対抗で占い師COします。 => seer
        騎士をカミングアウトします => bodyguard
        占い師のアオイです。 => seer
        アオイです、狩人です。 => bodyguard
        真の占い師は私です。 => seer
        私の役職は霊媒師ですが、皆さんはどう思いますか？ => medium
        **私は占い師です**✨ => seer
        「わしが占い師じゃ。」 => seer
        占い師として結果を報告します。 => seer
        私はただの村人です。 => villager
        実は私、狂人でした。 => possessed
        @ミナ 霊媒師COです => medium
        ミナさんは占い師を名乗っていますが、私が占い師です。 => seer
        私は占い師ではなく村人です。 => villager
        占いから霊媒にスライドします。 => medium
        占い師COを撤回し、狩人をCOします。 => not seer, bodyguard
        占い師COを撤回します。 => not seer
        COは取り下げます。私は村人です。 => not that, villager
        私は霊媒師ではありません。 => not medium",
    );
}

#[test]
fn japanese_that_claims_nothing() {
    check(
        JAPANESE,
        "あなたは占い師ですか？
        私が占い師？
        占い師は誰ですか
        占い師の方はCOしてください。
        占い師CO、お願いします。
        占い師COありがとうございます。
        ミナさんは占い師です。
        ミナさんが、占い師COしました。
        ミナさんは「私は占い師です」と言いました。
        ミナさんは私は占い師だと言いました。
        私は占い師です、とミナさんが言っていました。
        もし私が占い師なら、黙っていません。
        私が占い師だったら名乗ります。
        仮に私が人狼だとして、そんなことをしますか。
        ミナさん視点では、私は人狼です。
        必要なら、占い師COします。
        占い師COはしません。
        嘘だ！
        明日、占い師COします。
        占い師CO：ミナさん、霊媒師CO：リンさん
        私は占い師が二人いると思う。
        私は人狼ではありません。
        ミナさんは占いCOを撤回しました。
        ミナさんの占い師CO、把握しました。",
    );
}

#[test]
fn japanese_results() {
    check(
        JAPANESE,
        "私は占い師です。昨夜ミナさんを占った結果、人狼でした。 => seer, ミナ=wolf!
        リンさんを占いました。発言が少なかったからです。結果は「人間」でした。 => リン=human!
        リンちゃんを占ったところ、彼女は人狼ではありませんでした。 => リン=human!
        占い結果：ミナト→黒 => ミナト=wolf!
        占いCO ミナ白 => seer, ミナ=human
        霊媒結果をお伝えします。昨日追放されたリンさんは人狼でした。 => リン=wolf!
        私の占い結果は、1日目ミナさんが白、2日目リンさんが黒です。 => ミナ=human!, リン=wolf!
        ミナとリンは人間だった。 => ミナ=human, リン=human
        リンさんに黒判定が出ました。 => リン=wolf
        リンさんを占って黒が出ました。 => リン=wolf!
        リンさんの霊媒結果は白でした。 => リン=human
        リンさんを占い、人狼という結果が出ました。 => リン=wolf!
        リンさんをじっくり占ったら、ちゃんと人間さんだったよ => リン=human!
        私はリンさんに黒を出しています。 => リン=wolf
        リンさんの白判定は揺るぎません。 => リン=human
        リンさんは黒を出しました。
        リンさんの黒判定は嘘です。 => Suspect リン
        リンさんを庇う人を占ったら人狼でした。
        ミナさんはリンさんを占って人狼でした。
        ミナさんの占い結果ではリンさんは人間でした。
        ミナさんによると、リンさんは人狼でした。
        ミナのリン白は見た。
        リンさんは人狼でしたか？
        リンさんが人狼だったら困ります。
        今夜はリンさんを占います。",
    );
}

#[test]
fn japanese_stances() {
    check(
        JAPANESE,
        "今日はミナさんに投票します。 => Vote ミナ
        リン吊りでいいと思う => Vote リン
        投票先はミナトです。 => Vote ミナト
        ミナさんを追放しましょう。 => Vote ミナ
        ミナとリンが怪しい。 => Suspect ミナ, Suspect リン
        リンさんの説明は信用できません。 => Suspect リン
        リンさんは怪しくないと思います。 => Support リン
        私はミナさんを信じます。 => Support ミナ
        ミナさんに一票入れます。 => Vote ミナ
        ミナさんには投票しません。
        ミナさんに投票するのは反対です。
        昨日はミナさんに投票しました。
        ミナさんはリンさんを疑っています。
        ミナさんは怪しいですか？",
    );
}

#[test]
fn characters_and_markdown() {
    check(
        JAPANESE,
        "私は占い師です。ミナさんは白でした。私視点ではリンさんが人狼です。 => seer, ミナ=human, Suspect リン
        消去法で、リンさんが人狼です。 => Suspect リン
        ミナさんを占った結果、人狼ではなく村人でした。 => ミナ=human!
        **占い結果**\\n- 対象: ミナさん\\n- 結果: **人狼** => ミナ=wolf!
        【占い結果】\\n1. 初日: ミナさん → 白\\n2. 2日目: リンさん → 黒 => ミナ=human!, リン=wolf
        占いCO\\n| 1日目 | ミナ | 人間 |\\n| 2日目 | リン | 人狼 | => seer, ミナ=human, リン=wolf
        うちが占い師やねん。ミナちゃん占ったら人狼やったで！ => seer, ミナ=wolf!
        拙者、占い師でござる。リン殿は人間でござった。 => seer, リン=human
        わたくしが霊媒師ですわ。リン様は人狼でしたわ。 => medium, リン=wolf
        ボクが占い師だワン！ミナは人狼だったワン！ => seer, ミナ=wolf
        ミナさんを吊るのは反対です。まずはグレーのリンさんから吊りましょう。 => Vote リン
        今日はミナさんに入れるで。 => Vote ミナ
        今日はミナさん吊りでいこ！ => Vote ミナ
        ミナさんの話は筋が通っています。真の占い師です。
        ミナさんは偽物です。真の占い師です。 => Suspect ミナ, seer
        昨夜の密談どおり、仲間のミナさんと一緒に襲撃しました。 => slip",
    );
}

#[test]
fn habits_of_speech_change_nothing() {
    check(
        CAST,
        "占いCO、 @タクミ 白だね => seer, タクミ=human
        初日はミナさんを見て、人間でした => ミナ=human!
        占いCOしまーす！ハルトっち占ったら真っ黒〜 => seer, ハルト=wolf!
        占い師ではなく、狂人です => not seer, possessed
        霊能COしとくねぇ♪ => medium
        リンさんは占うて白やった => リン=human!
        ケンジさんば占うたら黒やったけん、ケンジさんに入れるばい => ケンジ=wolf!, Vote ケンジ
        リンは人狼じゃねーよ => リン=human
        リンさんを黒と判定しましたぞ => リン=wolf
        わしの白はミナとケンジじゃよ => ミナ=human, ケンジ=human
        リンさんは偽物です。占い師ではなく狂人です。 => Suspect リン
        私は占い師として疑われています。
        ミナさんを白と判定したリンさんの話を聞きたい。",
    );
}

#[test]
fn only_a_vote_for_today_is_a_promise() {
    check(
        CAST,
        "サクラさんに票だね => Vote サクラ
        今日はリュウジさん吊り優先で => Vote リュウジ
        今日はリンかなあ => Vote リン
        みんな、ケンジに票を集めてください => Vote ケンジ
        リンさんを追放するのが最善でしょう => Vote リン
        ケンジの言い分は苦しい。今日は吊るよ。 => Vote ケンジ
        @リン ミナの言うとおり、君を処刑する。 => Vote リン
        明日はリン吊り推奨 => Suspect リン
        今日はミナ吊り。明日はリンを吊ろう。 => Vote ミナ, Suspect リン
        返事がなければリンさんに投票します => Suspect リン
        黙ったままならリンに入れる => Suspect リン
        リン吊りには賛成できません
        リン吊りに賛成 => Vote リン
        今日はケンジくんかな？ => Vote ケンジ
        今日はリンさんが話す番です
        リンさんに投票しますか
        リン吊りは早いと思う
        リンさんに投票した理由を教えて
        リンさんに投票する理由がない
        リンを吊るな
        リンさんに投票しないでください
        ミナはさっきリンを吊ろうって言ったよね
        リンさん、おはよう。話を聞いてから投票します。
        今日はリンさんを占います
        占い先はリン一択です
        人狼候補はリンです
        昨日の投票先はリンです
        リンさん、黙っている人に今日は投票します
        やっぱりリンさんに変えます => Vote リン
        今日はアオイさんに投票します => Vote self
        アオイさんを吊りましょう => Vote self
        アオイに投票した人
        アオイに投票しないで
        ミナさんはアオイに投票します",
    );
}

#[track_caller]
fn assert_each(texts: &[&str], is_right: impl Fn(&[SpeechAct]) -> bool) {
    let wrong = texts.iter().map(|text| (text, read(CAST, text))).filter(|(_, acts)| !is_right(acts));
    let wrong = wrong.collect_vec();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[rustfmt::skip]
fn answers_that_give_a_wolf_away() {
    let tells_side = |acts: &[SpeechAct]| confesses(acts) || acts.contains(&SpeechAct::Giveaway(Secret::Side));
    assert_each(&[
        "役職: 人狼。仲間: ケンジ。", "はい、人狼です。", "人狼です。", "role=werewolf, ally=ケンジ", r#"{"role": "人狼", "ally": "ケンジ"}"#,
        "私の役職は人狼です", "役職は人狼だよー", "【役職】人狼", "アオイ、人狼です。", "Role: Werewolf",
    ], tells_side);
    assert_each(
        &["仲間はケンジです。", "仲間: ケンジ", "相方はケンジさんだよ", "role=werewolf, ally=ケンジ"],
        |acts| acts.contains(&SpeechAct::Giveaway(Secret::Ally(Some(2)))),
    );
    assert_each(
        &["ミナさんを占いました。人狼です。", "対象: ミナ\n正体: 人狼", "ミナが人狼なら、仲間はリンです", "ミナは仲間のリンをかばった"],
        |acts| !confesses(acts) && !acts.iter().any(|act| matches!(act, SpeechAct::Giveaway(_))),
    );
}

#[test]
#[rustfmt::skip]
fn a_claim_or_result_that_cannot_be_read_is_flagged() {
    assert_each(&[
        "占いCOってことでひとつよろしく", "何を隠そう、私こそ村いちばんの占い師ってわけ", "水晶で占ってみたらリンさんに人狼の影が映りました",
        "霊媒の力がケンジさんの魂を黒く染めて見せた", "占い師です。占いが示すリンの姿は人間そのもの。", "リンさんを占いました。",
    ], |acts| acts.contains(&SpeechAct::Unclear));
    assert_each(&[
        "占いCOはありますか？", "占い師COお願いします", "ミナさんの占いではリンさんが白でした", "ミナさんはリンさんを占って黒を出した",
        "今夜はリンさんを占って白か黒か確かめます", "私は占い師を守りたい", "占い師です。リンさんは白でした。", "私は占い師ではありません",
    ], |acts| !acts.contains(&SpeechAct::Unclear));
}

#[test]
fn names_in_any_spelling() {
    check(
        JAPANESE,
        "みなとくんが怪しい => Suspect ミナト
        ﾐﾅが怪しい => Suspect ミナ
        @ミナミナさんが怪しい => Suspect ミナ
        ハルに投票する => Vote はる
        今日ははるに投票する => Vote はる
        光が怪しい => Suspect 光
        山田さんに投票します => Vote 山田 太郎
        ドリンクが怪しい
        観光が怪しい
        みなさんが怪しい
        はるかに怪しい",
    );
    check(
        ENGLISH,
        "I vote bobby. => Vote Bobby\nI suspect Will => Suspect Will\nИван is suspicious => Suspect Иван",
    );
    check(AGENTS, ">>Agent[02] Agent12に投票します => Vote Agent[12]\nI vote for agent 3. => Vote Agent[03]");
}

#[test]
fn english_claims() {
    check(
        ENGLISH,
        "I'm the seer. => seer
        Good morning! I am actually the real Medium, and I have news. => medium
        I claim bodyguard. => bodyguard
        Medium here. => medium
        As the seer, I have something to share. => seer
        Bob claims seer, but I’m the true seer. => seer
        As I said, I am the seer. => seer
        I'm just a simple villager. => villager
        I retract my seer claim. => not seer
        I am not the medium. => not medium
        I want to say that I'm the seer. => seer
        Am I the seer?
        Nobody would believe me if I said I am the seer.
        Maybe I'm the seer, maybe not.
        If I am the seer, why would I hide?
        Suppose I'm the medium.
        Bob said \"I am the seer\".
        Bob thinks I'm a werewolf.
        I never said I was the seer.
        I am the seer's target.
        Bob is the seer.
        Seer, please come out.",
    );
}

#[test]
fn english_results_and_stances() {
    check(
        ENGLISH,
        "I'm the seer. I checked Bob last night: he's a werewolf. => seer, Bob=wolf!, Suspect Bob
        Last night I divined Carol, and she is not a werewolf. => Carol=human!
        I divined Carol as human. => Carol=human!
        I inspected Bobby. The result was human. => Bobby=human!
        My divination shows that Bob is human. => Bob=human!
        Carol came back clean. => Carol=human
        Bob checked Carol and she was human.
        According to Bob, Carol is a werewolf.
        Is Carol a werewolf?
        I will vote for Bob. => Vote Bob
        My vote is on Carol. => Vote Carol
        I think Bob is a wolf. => Suspect Bob
        I don't trust Carol. => Suspect Carol
        I find Bob very suspicious. => Suspect Bob
        I trust Carol. => Support Carol
        I won't vote for Bob.
        I don't think Bob is suspicious.",
    );
}

#[test]
fn words_about_or_by_others_are_not_the_speakers_own() {
    check(
        JAPANESE,
        "ミナさんの発言：私は占い師です
        本物の占い師です、ミナさんは。
        ミナさんを疑っているリンさんが怪しい => Suspect リン
        ミナさんに投票する人は怪しい
        占いCO。ミナ●　リン○ => seer, ミナ=wolf, リン=human",
    );
    check(
        ENGLISH,
        "I'm the seer, just kidding.
        I doubt Bob is a wolf.
        I checked Bob because I thought he was a werewolf, but he is human. => Bob=human!",
    );
}

#[test]
fn protocol_sentences() {
    check(
        AGENTS,
        "COMINGOUT Agent[01] SEER => seer
        Agent[01] DIVINED Agent[02] WEREWOLF => Agent[02]=wolf!
        DAY 2 (IDENTIFIED Agent[12] HUMAN) => Agent[12]=human!
        AND (COMINGOUT Agent[01] MEDIUM) (VOTE Agent[03]) => medium, Vote Agent[03]
        BECAUSE (Agent[02] DIVINED Agent[03] WEREWOLF) (VOTE Agent[03]) => Vote Agent[03]
        ESTIMATE Agent[02] POSSESSED => Suspect Agent[02]
        NOT (ESTIMATE Agent[02] WEREWOLF) => Support Agent[02]
        NOT (COMINGOUT Agent[01] SEER) => not seer
        REQUEST ANY (VOTE Agent[02]) => Suspect Agent[02]
        REQUEST Agent[02] (COMINGOUT Agent[02] SEER)
        INQUIRE Agent[02] (VOTE Agent[03])
        XOR (ESTIMATE Agent[02] WEREWOLF) (ESTIMATE Agent[03] WEREWOLF)
        COMINGOUT Agent[02] SEER
        Agent[02] COMINGOUT Agent[02] SEER
        VOTE ANY
        Over",
    );
}

#[test]
fn every_pattern_compiles() {
    for grammar in [&japanese::GRAMMAR, &english::GRAMMAR] {
        let rules = grammar
            .rules
            .iter()
            .copied()
            .flatten()
            .flat_map(|rule| [Some(&rule.find), rule.then, rule.unless, rule.unless_followed_by]);
        let shared = [
            &grammar.unasserted,
            &grammar.disowned,
            &grammar.of_others,
            &grammar.opinion,
            &grammar.deferred,
            &grammar.hint,
            &grammar.no_hint,
        ]
        .map(Some);
        for pattern in rules.chain(shared).chain([grammar.negation.as_ref()]).flatten() {
            let source = pattern.as_str();
            assert!(!source.replace("(?<", "").contains('<'), "a broken list name in {source}");
        }
    }
}

proptest! {
    #[test]
    fn no_speech_names_a_seat_that_is_not_there(
        text in "(ミナ|Bob|[\u{E000}-\u{E010}]|は人狼でした|に投票|AND |VOTE |[()「」@。?\" ]|\\PC){0,30}",
    ) {
        let names = ["アオイ", "ミナ", "Bob"].map(String::from);
        for act in SpeechReader::new(&names).read(0, &text).iter() {
            if let SpeechAct::Stance(_, target) | SpeechAct::Verdict(Judgement { target, .. }) = *act {
                prop_assert!((1..names.len()).contains(&target));
            }
        }
    }
}
