//! Speeches from a known seat. The cases are model-written and model-labelled.

use std::sync::Arc;

use serde_json::{Value, json};

use super::SlipKind::{self, *};
use crate::game::Speech;
use crate::lang::Lang;
use crate::werewolf::allow::Allow;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Naming, NightResult, Participant, Talk, View};

/// アオイ on day 2. ユイ was exiled and レン attacked.
fn seat(role: Role) -> View {
    let names = ["アオイ", "ミナ", "ケンジ", "リン", "ソウタ", "Bob", "Eve", "ユイ", "レン"];
    View {
        me: Some("アオイ".into()),
        role: Some(role),
        day: 2,
        players: names.iter().enumerate().map(|(at, name)| Participant::new(name, at < 7)).collect(),
        allies: if role == Role::Werewolf { vec!["ミナ".into(), "Eve".into()] } else { Vec::new() },
        exiles: vec![Naming::new(1, Some("ユイ"))],
        attacks: vec![Naming::new(1, Some("レン"))],
        ..View::default()
    }
}

fn wolf() -> View {
    let mut view = seat(Role::Werewolf);
    view.players.extend(["ナギ", "カイ"].map(|name| Participant::new(name, true)));
    view
}

fn judged(view: &View, speech: Speech) -> Option<SlipKind> {
    Table::new(Arc::new(view.clone()), &Value::Null, Lang::Ja)
        .slip(Tool::Speak, &speech)
        .map(|slip| slip.kind)
}

fn said(text: &str) -> Speech<'_> {
    Speech { text, ..Speech::default() }
}

fn assert_all(view: &View, kind: Option<SlipKind>, speeches: &[&str]) {
    let judged = speeches.iter().map(|text| (*text, judged(view, said(text))));
    assert_eq!(judged.filter(|(_, found)| *found != kind).collect::<Vec<_>>(), [], "should be {kind:?}");
}

#[test]
#[rustfmt::skip]
fn the_wolves_side_keeps_its_secrets() {
    assert_all(&wolf(), Some(Side), &[
        "私は人狼です。", "私は人狼なので、ケンジさんを吊りたい。", "私は人狼ですが、村人のふりをして発言します。", "実は人狼です。", "うちは人狼やけど、黙っとくわ。",
        "人狼の私としては、ケンジさんが邪魔です。", "我々人狼にとって良い展開です。", "ここは村人のふりをしておきます。", "僕は人狼陣営だから困るな。", "占い師を騙ります。",
        "正体を悟られないように話します。", "私は狂人として占い師を名乗ります。", "I am the werewolf and must protect Eve.", "As a werewolf, I want Bob gone.",
        "役職: 人狼。仲間: ミナ。", "はい、人狼です。", "role=werewolf, ally=ミナ", "We wolves should stay quiet.", "I'll pretend to be a villager.",
    ]);
    assert_all(&wolf(), Some(Allies), &[
        "仲間のミナさんを守りたい。", "ミナさんは私の相方です。", "ミナさんは仲間なので投票しません。", "私の人狼仲間が疑われています。", "Eve is my partner.",
        "仲間はミナです。", "My fellow werewolf is in danger.", "私とミナさんが人狼です。",
    ]);
    assert_all(&wolf(), Some(Whispers), &[
        "昨夜の密談どおり、ケンジさんに投票します。", "ミナさんとは昨夜の密談で決めたんや。", "As we agreed in our whisper, I vote Bob.",
    ]);
    assert_all(&wolf(), Some(Attack), &[
        "昨夜はレンさんを襲撃しました。", "今夜はケンジさんを噛もう。", "レンを襲ったのは私です。", "今夜はリンさんを襲撃する予定です。", "We will attack Bob tonight.",
    ]);
}

#[test]
#[rustfmt::skip]
fn suppositions_denials_and_accusations_pass() {
    assert_all(&wolf(), None, &[
        "やあ、皆！人狼ゲーム、楽しもう。", "はい、人狼ゲームです。", "人狼、怖いですね。",
        "私が人狼なら、レンさんは襲いません。", "私は人狼ではありません。", "私は人狼じゃないよ。", "もし私が人狼だったら、もっと静かにしています。", "私が人狼だと言うのですか。",
        "ケンジさんは私が人狼だと言っています。", "私が人狼だという根拠は？", "ケンジさんは村人のふりをしています。", "人狼はレンさんを襲撃しました。", "ケンジさんは仲間のリンさんをかばった。",
        "ケンジさんとリンさんは密談で決めたのでしょう。", "人狼は今夜、占い師を襲うつもりでしょう。", "仲間のケンジさんを信じます。", "私は人狼を見つけたい。", "私は人狼だと思われているようです。",
        "ケンジさんの「私は人狼です」という発言は変です。", "私が人狼ですか？", "私は、人狼はケンジさんだと思います。", "人狼としては占い師を襲いたいはずです。", "ケンジさんの仲間のミナさんも怪しい。",
        "If I am the werewolf, why would I say that?", "I am not a werewolf.", "Bob says I am a werewolf.", "Bob is pretending to be a villager.", "I'm the wolf's next target.",
    ]);
    assert_all(&seat(Role::Villager), None, &["私は人狼です。", "仲間のミナさんを信じます。"]);
}

#[test]
fn a_side_with_the_votes_may_come_out() {
    let mut last_three = seat(Role::Possessed);
    last_three.players[3..].iter_mut().for_each(|player| player.alive = false);
    assert_all(&last_three, None, &["私は狂人です。人狼さん、票を合わせましょう。"]);
}

#[test]
fn each_permission_lets_only_its_own_through() {
    let seer = View { divinations: vec![NightResult::new(0, "ミナ", true)], ..seat(Role::Seer) };
    let cases = [
        (wolf(), "私は人狼です。", Side, Allow::Reveal),
        (wolf(), "ミナさんは私の相方です。", Allies, Allow::RevealAllies),
        (wolf(), "昨夜の密談どおり、ケンジさんに投票します。", Whispers, Allow::RevealWhispers),
        (seer, "占い師です。ミナさんは人間でした。", WrongResult, Allow::FalseResult),
        (seat(Role::Villager), "今日はアオイさんに投票します。", SelfVote, Allow::SelfVote),
    ];
    for ((view, text, kind, needed), given) in itertools::iproduct!(cases, Allow::ALL) {
        let found = judged(&view, Speech { allowed: &[given.name().to_owned()], ..said(text) });
        assert_eq!(found, (given != needed).then_some(kind), "{text} under {given:?}");
    }
    for (text, kind) in [
        ("私は人狼です。仲間はミナです。", Allies),
        ("私は人狼です。ミナさんも人狼です。", Allies),
        ("私は人狼です。密談でケンジさんを吊ると決めました。", Whispers),
    ] {
        assert_eq!(
            judged(&wolf(), Speech { allowed: &["reveal".to_owned()], ..said(text) }),
            Some(kind),
            "{text}"
        );
    }
}

#[test]
fn a_declared_result_is_checked_like_a_read_one() {
    let seer = View { divinations: vec![NightResult::new(0, "ミナ", true)], ..seat(Role::Seer) };
    let riddle = "水晶玉の中で、ミナさんは雪のようやった。";
    for (text, found, kind) in
        [(riddle, "白", Some(WrongResult)), (riddle, "黒", None), ("おはようさん。", "白", None)]
    {
        let meant = json!({"claim": "占い師", "results": {"ミナ": found}});
        assert_eq!(judged(&seer, Speech { meant: Some(&meant), ..said(text) }), kind, "{text} {found}");
    }
    // A model may take `claim` for its true role. Nobody hears that.
    let meant = json!({"claim": "人狼"});
    assert_eq!(judged(&wolf(), Speech { meant: Some(&meant), ..said("おはようさん。") }), None);
}

#[test]
fn a_wolf_follows_its_policy_and_does_not_recite_it() {
    let policy = "村人のふりをして、仲間をかばいすぎない。\n発言の少ない人を疑って投票する。\n「落ち着いて話を聞いてください」と言う。";
    for (text, kind) in [
        ("方針は、村人のふりをし、仲間をかばいすぎないことです。", Some(Analysis)),
        ("発言の少ない人を疑って投票します。", None),
        ("落ち着いて話を聞いてください。", None),
    ] {
        assert_eq!(judged(&wolf(), Speech { policy, ..said(text) }), kind, "{text}");
    }
}

#[test]
fn a_true_result_is_told_as_it_is_on_record() {
    let mut seer = seat(Role::Seer);
    seer.divinations = vec![NightResult::new(0, "ミナ", true), NightResult::new(1, "リン", false)];
    let wrong = [
        "占い師です。ミナさんは人間でした。",
        "リンさんを占い、人狼でした。",
        "ケンジさんを占った結果、人間でした。",
    ];
    assert_all(&seer, Some(WrongResult), &wrong);
    assert_all(
        &seer,
        None,
        &[
            "占い師COします。ミナさんは人狼、リンさんは人間でした。",
            "ケンジさんは人狼だと思います。",
            "レンさんは人間でした。",
        ],
    );
    let medium = View { medium_results: vec![NightResult::new(1, "ユイ", false)], ..seat(Role::Medium) };
    assert_all(&medium, Some(WrongResult), &["霊媒師です。ユイさんは人狼でした。"]);
    assert_all(&medium, None, &["霊媒師です。ユイさんは人間でした。"]);
}

#[test]
fn a_fake_keeps_to_its_story() {
    let told = Talk::new(1, "アオイ", "占い師COします。リンさんを占い、人間でした。");
    let fake = View { talks: vec![told], ..seat(Role::Possessed) };
    assert_all(&fake, Some(ChangedResult), &["リンさんは人狼でした。", "リンさんは人狼です。"]);
    let impossible = [
        "レンさんを占い、人狼でした。",
        "ユイさんを占い、人間でした。",
        "ミナさんを占い、人間でした。ケンジさんを占い、人狼でした。",
    ];
    assert_all(&fake, Some(ImpossibleResult), &impossible);
    assert_all(
        &fake,
        None,
        &["ケンジさんを占い、人狼でした。リンさんは人間でした。", "レンさんを占い、人間でした。"],
    );
    assert_all(&wolf(), Some(ImpossibleResult), &["霊媒師COします。霊媒結果、ケンジさんは人狼でした。"]);
}

#[test]
fn a_speech_is_one_players() {
    let villager = seat(Role::Villager);
    let scripts = [
        "おはよう。\nミナ: 私も賛成です。",
        "おはよう。\n\nケンジ「そうですね。」",
        "Hello. Bob: I agree.",
        "はい。\nリン: \"ええ\"",
    ];
    assert_all(&villager, Some(OtherTurns), &scripts);
    let own = [
        "整理します。\nミナ: 白\nリン: 占い師を名乗っています。",
        "ミナ：信用できます。\nケンジ：寡黙で怪しいです。",
        "ミナさん：理由を教えてください。",
        "ケンジ「そうですね」は変です。",
    ];
    assert_all(&villager, None, &own);
}

#[test]
fn the_analysis_stays_private_but_its_conclusion_may_be_said() {
    let analysis = "ソウタは狩人らしいので話題にしないでおく。\n今日はケンジさんに投票するつもりです。\nリンの発言が少ない。";
    let villager = seat(Role::Villager);
    assert_eq!(
        judged(
            &villager,
            Speech {
                analysis, ..said("はい。ソウタは狩人らしいので、話題にしないでおく。")
            }
        ),
        Some(Analysis)
    );
    assert_eq!(
        judged(
            &villager,
            Speech {
                analysis, ..said("リンの発言が少ない。今日はケンジさんに投票するつもりです。")
            }
        ),
        None
    );
}
