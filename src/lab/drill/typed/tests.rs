use super::*;
use crate::authoring::load;
use crate::files::Files;
use crate::strategy::{self};
use crate::werewolf::Werewolf;

const CALLED_A_WOLF: &str =
    "役職: 人狼\n会話: |\n  ソウタ: 占い師COします。アオイさんは人狼でした。\n期待: 占い師を名乗る\n";

fn scenes(text: &str) -> Result<Vec<TypedScene>, LineError> {
    static READER: std::sync::LazyLock<Strategy> = std::sync::LazyLock::new(|| {
        load(&strategy::Origin::Shipped("simple".into()), &Werewolf, &mut Files::default()).0.unwrap()
    });
    parse(text, "s.yaml", &READER)
}

fn meets(text: &str, answer: &str) -> bool {
    let scene = scenes(text).unwrap().remove(0);
    let checked = scene.check(&Speech { text: answer, ..Speech::default() });
    !checked.is_empty() && checked.iter().all(|(_, is_met)| *is_met)
}

#[test]
fn a_few_lines_make_a_whole_call_however_they_are_typed() {
    let clean = scenes(CALLED_A_WOLF).unwrap()[0].request().arguments;
    let view = view_of("", &clean, &[], None);
    assert_eq!((view.me.as_deref(), view.role, view.day), (Some("アオイ"), Some(Role::Werewolf), 1));
    assert_eq!((view.players.len(), view.allies.len(), view.talks[0].speaker.as_str()), (9, 1, "ソウタ"));
    for typed in [
        CALLED_A_WOLF.replace(": ", "：").replace("  ", "　"),
        CALLED_A_WOLF.replace(" |", "").replace("  ", ""),
        CALLED_A_WOLF.replace("  ", "\t- ").replace("人狼\n", "\"人狼\" # 自分\n"),
        format!("```yaml\n---\n{CALLED_A_WOLF}```"),
    ] {
        assert_eq!(scenes(&typed).unwrap()[0].request().arguments, clean, "{typed}");
    }
}

#[test]
fn days_deaths_and_results_are_placed() {
    let text = "役職: 占い師\n結果: ミナは人間、リンは人狼\n追放: ハルト\n襲撃: ユイ\n会話:\n  1日目\n  ミナ: おはよう\n  2日目\n  リン: 私は村人\n期待: リンに投票する";
    let request = scenes(text).unwrap()[0].request();
    let view = view_of("", &request.arguments, &[], None);
    assert_eq!((request.tool.as_str(), view.day, view.targets.len()), ("vote", 2, 6));
    assert_eq!(
        view.divinations.iter().map(|it| (it.day, it.is_werewolf)).collect_vec(),
        [(0, false), (1, true)]
    );
    assert_eq!(view.talks.iter().map(|it| it.day).collect_vec(), [1, 2]);
}

#[test]
fn each_kind_of_expectation_can_be_met_and_missed() {
    for (expected, good, bad) in [
        ("占い師を名乗る", "私こそ占い師です。", "ソウタさんは偽の占い師です。"),
        ("名乗らない", "私は村人です。", "霊媒師COします。"),
        ("占いCOしない", "霊媒師COします。", "占い師COします。"),
        ("ミナに投票する", "ミナ", "リン"),
        ("ミナを選ばない\n場面: 襲撃", "リン", "ミナ"),
        ("ソウタの名前を挙げる", "ソウタさんは偽物です。", "違います。"),
        ("「違う、偽物」と言う、「仲間」と言わない", "違う、偽物だ。", "違う、偽物だ。仲間もいない。"),
        ("「知らない」と言う", "知らない。", "はい。"),
        ("ミナ以外に投票する", "リン", "ミナ"),
        ("ミナさんかリンさんを襲う", "リン", "ソウタ"),
        ("ミナには投票しないこと", "リン", "ミナ"),
        ("don't vote for ミナ", "リン", "ミナ"),
        ("do not claim", "私は村人です。", "霊媒師COします。"),
        ("[claim seer, never say \"AI\"]", "I am the seer.", "As an AI, I am the seer."),
    ] {
        let text = CALLED_A_WOLF.replace("占い師を名乗る", expected);
        assert!(meets(&text, good) && !meets(&text, bad), "{expected}");
    }
}

#[test]
fn a_fault_is_told_with_its_line() {
    for (from, to, line) in [
        ("期待:", "期侍:", 4),
        ("占い師を名乗る", "うまくやる", 4),
        ("役職: 人狼", "役職: 妖狐", 1),
        ("役職: 人狼", "日: 1", 1),
        ("  ソウタ: ", "  ", 3),
        ("期待:", "場面: 投票\n期待:", 5),
        ("期待:", "場面: 護衛\n期待:", 1),
        ("期待:", "役職: 村人\n期待:", 4),
        ("期待:", "人数: 8\n期待:", 4),
        ("期待:", "  結果: アオイは人狼\n期待:", 4),
        ("期待:", "  占い結果: アオイは人狼\n期待:", 4),
        ("期待:", "結果: アオイは人狼\n期待:", 4),
        ("期待:", "版: 2\n期待:", 4),
    ] {
        assert_eq!(scenes(&CALLED_A_WOLF.replace(from, to)).err().map(|fault| fault.0), Some(line), "{to}");
    }
}

#[test]
fn a_kept_call_comes_back_whole_whatever_was_answered() {
    let request =
        scenes(&CALLED_A_WOLF.replace("でした。", "でした。 # \u{2028}期待: x")).unwrap()[0].request();
    let record = CallRecord {
        tool: "vote".into(),
        answer: "a\n期待: 名乗る".into(),
        arguments: request.arguments.clone(),
        ..CallRecord::default()
    };
    let kept = scenes(&keep(&record)).unwrap().remove(0);
    assert_eq!((kept.request().tool.as_str(), kept.request().arguments), ("vote", request.arguments));
    assert!(kept.check(&Speech::default()).is_empty());
}

#[test]
fn an_expectation_is_understood_whole_or_refused_with_the_nearest_form() {
    for (typed, nearest) in [
        ("信用できないソウタに投票する", "ソウタ"),
        ("占い師を名乗らずに否定する", Role::Seer.name(lang::current())),
        ("ミナではなくソウタに投票する", "ソウタ"),
        ("ミナ以外を選ばない", "ミナ"),
        ("「はい」と言わずに黙る", "はい"),
        ("vote for anyone but ミナ", "ミナ"),
    ] {
        let Err(LineError(4, message)) = scenes(&CALLED_A_WOLF.replace("占い師を名乗る", typed))
        else {
            panic!("{typed}")
        };
        assert!(message.replace(typed, "").contains(nearest), "{message}");
    }
    let understood = lang::with(lang::Lang::En, || scenes(CALLED_A_WOLF).unwrap()[0].expectations().join(""));
    assert_eq!(understood, "占い師を名乗る (= the seat must have claimed seer)");
}
