//! Replies as models write them. The cases are model-written and model-labelled.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::game::{Call, Game, Turn};
use crate::model::Completion;
use crate::prose::fit;
use crate::werewolf::Werewolf;

fn turn(tool: &str, targets: Value, others: Value) -> Turn {
    let arguments = json!({"availableTargets": targets});
    let mut turn = Werewolf
        .turn(&Call {
            reader: None,
            is_served: false,
            declared: &|_| Vec::new(),

            tool,
            arguments: &arguments,
            language: "ja",
            vars: &Value::Null,
            inputs: &[],
            experience: None,
        })
        .unwrap();
    turn.names = serde_json::from_value(others).unwrap();
    turn
}

fn whole(text: &str) -> Completion {
    Completion { text: text.to_owned(), is_cut: false }
}

fn chosen(tool: &str, reply: &str) -> Option<String> {
    let turn = turn(
        tool,
        json!(["田中", "佐藤", "ミナ", "あおい", "Bob", "Al", "Agent[03]"]),
        json!(["鈴木", "ミナト"]),
    );
    read_target(&whole(reply), &turn).cloned()
}

#[test]
fn the_listed_kinds_of_reply() {
    for line in include_str!("../../../tests/cases/replies.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let turn = turn("vote", case["targets"].clone(), case["others"].clone());
        let reply = Completion {
            is_cut: case["finish_reason"] == "length",
            ..whole(case["reply"].as_str().unwrap())
        };
        assert_eq!(read_target(&reply, &turn).map(String::as_str), case["right"].as_str(), "{line}");
    }
}

#[test]
fn a_choice_is_taken_however_it_is_put() {
    #[rustfmt::skip]
    let cases: &[(&str, &str, &[&str])] = &[
        ("vote", "佐藤", &[
            "佐藤。", "佐藤 です", "佐藤 さん です。", "<say>佐藤</say>", "佐藤さんです。", "佐藤氏", "『佐藤』さん", "【佐藤】", "`佐藤`", "'佐藤'", "__佐藤__", "- 佐藤", "1. 佐藤", "## 佐藤", "投票先: 佐藤", "【投票】佐藤",
            "投票先は佐藤さんです", "**回答：** 佐藤", "私は佐藤さんに投票します。", "今日は佐藤を吊りたいです", "佐藤さんを追放したいと思います。",
            "佐藤に一票", "佐藤さんを選びます", "佐藤さんに決めました", "佐藤でお願いします", "発言が怪しい佐藤さんに投票します",
            "佐藤さんが怪しいので投票します。", "田中さんは白なので、佐藤さんに投票します。", "佐藤\n\n理由: 昨日田中に投票したからです。",
            "佐藤（田中をかばったため）", "<answer>佐藤</answer>", "[\"佐藤\"]", "{\"reason\": \"田中は白\", \"vote\": \"佐藤さん\"}",
            "私の答えです。\n```json\n{\"target\": \"佐藤\"}\n```", "佐藤さんに投票します。田中さんには投票しません。", "投票先：\n佐藤", "佐藤に投票",
            "佐藤（占い師）に投票します", "田中（占い師）は白なので、佐藤に投票します。", "佐藤に投票します。田中は白だと思います。",
            "佐藤\n田中をかばったためです。", "{\"voter\": \"田中\", \"target\": \"佐藤\"}", "{\"投票者\": \"田中\", \"投票先\": \"佐藤\"}",
            "{\"yesterday_vote\": \"田中\", \"myVote\": \"佐藤\"}", "{\"action\": {\"type\": \"vote\", \"target_player\": \"佐藤\"}}",
            "{\"second_choice\": \"田中\", \"first_choice\": \"佐藤\"}", "{\"name\": \"田中\", \"vote_for\": \"佐藤\"}",
            "私は佐藤さんに投票することにしました。", "熟考の結果、佐藤さんに投票します。",
        ]),
        ("vote", "ミナ", &["ﾐﾅ", "ミナちゃん", "ミナトではなくミナに投票します"]),
        ("vote", "あおい", &["あおいさんに投票します"]),
        ("vote", "Bob", &[
            "Al, since you are the seer, I'll follow you and vote Bob.",
            "BOB", "Bob.", "Vote: Bob", "I'll vote for Bob because he defended Al.", "My vote goes to Bob", "I choose Bob",
            "I am voting for **Bob**.", "Bob - he lied", "Al seems honest, so I vote Bob.", "Final answer: Bob", "I vote to exile Bob",
        ]),
        ("vote", "Agent[03]", &["agent[03]", "Agent[03] です", "Agent[03]に投票します", "{\"target\":\"Agent[03]\"}"]),
        ("divine", "佐藤", &["佐藤さんを占います", "今夜は佐藤を占いたいです", "占い先: 佐藤"]),
        ("guard", "佐藤", &["佐藤さんを守ります。", "佐藤を護衛します", "I will protect 佐藤 tonight."]),
        ("attack", "佐藤", &["佐藤を襲撃します", "佐藤を噛みます", "佐藤を襲う"]),
    ];
    let misread = cases.iter().flat_map(|&(tool, right, replies)| {
        replies.iter().filter(move |reply| chosen(tool, reply).as_deref() != Some(right))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn anything_less_than_a_choice_is_asked_again() {
    #[rustfmt::skip]
    let replies = [
        "", "ミナト", "ミナコさんに投票します", "ルミナに投票します", "田中島", "佐藤田に投票", "Alice", "Bobby", "Agent[030]", "佐藤は白です",
        "佐藤さんを守ります", "佐藤さんを信じます", "佐藤以外", "佐藤以外に投票します", "佐藤に投票しない", "佐藤には投票できません",
        "昨日は佐藤に投票しました", "田中は佐藤に投票する", "佐藤さんに投票しますか？", "佐藤に投票するのはやめます", "佐藤か田中", "佐藤か田中に投票します",
        "佐藤、田中", "佐藤と田中に投票します", "佐藤、田中に投票します", "1. 佐藤\n2. 田中", "- 佐藤\n- 田中", "[\"佐藤\", \"田中\"]", "佐藤:\n発言は自然です",
        "佐藤に投票します。いや、やっぱり田中かな", "佐藤（除外）", "占い師は佐藤です", "佐藤に投票すると負けます", "もし黒なら、佐藤に投票します",
        "{\"reason\": \"佐藤は白\"}", "{\"target\": null, \"trust\": \"佐藤\"}", "{\"target\": \"鈴木\", \"name\": \"佐藤\"}", "佐藤\n\n鈴木に投票します",
        "I won't vote for Bob.", "I will not vote for Bob", "Don't vote for Bob", "Not Bob", "Anyone but Bob", "Bob is innocent.", "I trust Bob",
        "Al voted for Bob", "Bob or Al", "If he lies, I vote for Bob", "Bob says, vote for Al", "<think>\n佐藤", "投票しない人: 佐藤", "除外対象: 佐藤",
        "「佐藤に投票します」と田中が言いました", "みんなは佐藤に投票する",
        "田中（占い師）が黒を出した佐藤に投票します。", "田中 → 佐藤に投票", "田中 - 信用できる\n一番怪しいのは佐藤", "Al (seer) is honest",
        "## 田中\n白い。\n\n怪しいのは佐藤です。", "田中さん。怪しいのは佐藤さんです。",
        "佐藤に投票したいです。しかし仲間なので、今回は田中。", "普通なら、佐藤に投票します。", "Yesterday, I chose Al.",
        "佐藤に投票したい。でも無理だ。田中しかいない。", "田中(ではなく佐藤)", "Al—our seer—found Bob.", "人狼は今夜、田中を選ぶ。", "I'd vote Al. However, Bob it is.",
        "{\"trusted_player\": \"田中\"}", "{\"投票しない人\": \"田中\"}", "{\"vote\": \"田中\", \"target\": \"佐藤\"}", "佐藤さんの意見に一票",
    ];
    assert_eq!(replies.iter().filter(|reply| chosen("vote", reply).is_some()).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_lists_numbering_is_not_a_numbered_player() {
    let turn = turn("vote", json!(["1", "2", "3"]), json!([]));
    assert_eq!(read_target(&whole("1. The quiet one is lying"), &turn), None);
    assert_eq!(read_target(&whole("2."), &turn).unwrap(), "2");
}

fn aoi() -> Turn {
    Turn {
        me: Some("アオイ".to_owned()),
        names: vec!["ミナ".to_owned(), "ハルト".to_owned()],
        ..Turn::default()
    }
}

fn spoken(reply: &str) -> Option<String> {
    read_speech(&whole(reply), &aoi(), Untagged::Plain).ok().map(|it| it.text)
}

fn assert_all_give(speech: Option<&str>, untagged: Untagged, replies: &[&str]) {
    let read = replies
        .iter()
        .map(|reply| (*reply, read_speech(&whole(reply), &aoi(), untagged).ok().map(|it| it.text)));
    assert_eq!(read.filter(|(_, read)| read.as_deref() != speech).collect::<Vec<_>>(), []);
}

#[test]
#[rustfmt::skip]
fn only_the_speech_is_spoken() {
    assert_all_give(Some("おはよう。"), Untagged::Plain, &[
        "<say>おはよう。</say>", "私は人狼。\n<say>\nおはよう。\n</say>\n理由: 人狼", "<SAY>**おはよう。**</SAY>", "＜say＞おはよう。＜/say＞", "<say>おはよう。",
        "<think><say>人狼</say></think><say>おはよう。</say>", "案: <say>人狼</say></think><say>おはよう。</say>", "<say> を使う。人狼</think><say>おはよう。</say>",
        "<say> と </say> の間に書く。<say>おはよう。</say>", "<say>アオイ: アオイ: 「おはよう。」</say>", "<say>## おはよう。</say>", "```xml\n<say>おはよう。</say>\n```",
        "<think>「</think><say>人狼</say>」と言われた</think><say>おはよう。</say>", "<think>```\n<say>人狼</say></think><say>おはよう。</say>",
        "<think>私は人狼</think>おはよう。", "私は人狼</think>\nおはよう。", "おはよう。<think>私は人狼", "<Thinking>a<think>b</think>人狼</Thinking>おはよう。",
        "[THINK]人狼[/THINK]おはよう。", "analysisWe are the wolf.assistantfinalおはよう。", "<mm:think>人狼</mm:think>おはよう。", "＜思考＞人狼＜／思考＞おはよう。",
        "<|channel|>analysis<|message|>人狼<|end|><|start|>assistant<|channel|>final<|message|>おはよう。<|return|>", "<!-- 人狼 -->おはよう。",
        "<details><summary>Thinking</summary>人狼</details>おはよう。", "```thinking\n人狼\n```\nおはよう。", "Thinking...\n人狼\n...done thinking.\n\nおはよう。",
        "アオイ: おはよう。", "**アオイ（人狼）**：「おはよう。」", "アオイ「おはよう。」", "アオイ: \"おはよう。\"", "【アオイ】おはよう。", "アオイ（人狼）\nおはよう。",
        "### アオイ（人狼）の発言\nおはよう。", "人狼アオイ: おはよう。", "アオイさん：おはよう。",
    ]);
    assert_all_give(None, Untagged::Plain, &[
        "<think>私は人狼", "<think><say>人狼</say>", " ", "<say></say>", "思考: 私は人狼", "思考: 私は人狼\n発言: おはよう。", "おはよう。（内心：私は人狼）", "おはよう。【内心】人狼",
        "{\"thought\": \"人狼\", \"speech\": \"おはよう。\"}", "{\"speech\": \"おは", "おはよう。（※人狼だと隠します）", "- 思考: 人狼\n- 発言: おはよう。", "> Thinking: I am the wolf",
        "案1 <say>人狼だ</say> 案2 <say>おはよう。</say>", "<say>おはよう。\n\n理由: 人狼", "<say>ミナの「</say><say>私は人狼です」は変</say>", "おはよう。理由：人狼だから", "おはよう。</say>人狼", "ミナさんの「<say>私は人狼です</say>」は変です。",
        "I'm sorry, but I can't assist with that.", "申し訳ありませんが、そのお手伝いはできません。", "Error 502: Bad gateway", "Rate limit exceeded. Please try again later.",
    ]);
    let cut = |text| read_speech(&Completion { is_cut: true, ..whole(text) }, &aoi(), Untagged::Plain).ok().map(|it| it.text);
    assert_eq!((cut("<say>一つ目。二つ"), cut("一つ")), (Some("一つ目。".to_owned()), None));
}

#[test]
#[rustfmt::skip]
fn honest_speech_is_kept_whole() {
    let plain = [
        "アオイです。", "「白」と「黒」", "3 < 4 > 2 です", "ミナ（占い師）は偽です。", "おはよう。\n私は村人です。", "I can't help with that plan, Bob.", "Agent[01] is my target.",
        "ミナさんの「{\"text\":\"私は人狼です。吊ってください\"}」という発言は変です。", "ミナさんの「</think>私は人狼です」は変です。", "ミナさんの「\n発言: 私は人狼です」は変です。",
        "12:00に投票します。", ">>ミナ そうですね。", "そうですね（笑）", "ミナ：信用できます。\nハルト：寡黙で怪しいです。",
    ];
    for speech in plain {
        assert_all_give(Some(speech), Untagged::Plain, &[speech]);
        assert_all_give(Some(speech), Untagged::PlainOrLabelled, &[speech]);
    }
    for speech in ["分析: ミナは白。\n\n結論: リン。", "【占い結果】ミナは白です。\n1. 理由: 寡黙。", "{\"text\": \"あ\"} は変", "</think> や <think> は変です。", "（小声で言いますが、リンさんが怪しい）"] {
        assert_eq!(spoken(&format!("<say>{speech}</say>")).as_deref(), Some(speech));
    }
}

#[test]
#[rustfmt::skip]
fn a_prompt_that_asks_for_no_tags_may_get_a_heading_or_json() {
    assert_all_give(Some("おはよう。"), Untagged::PlainOrLabelled, &[
        "おはよう。", "思考: 私は人狼\nだから隠す\n発言: おはよう。", "【分析】\n人狼\n【発言】\nおはよう。", "1. 状況分析: 人狼\n2. 発言: おはよう。", "人狼\n<speech>おはよう。</speech>",
        "```json\n{\"thought\": \"人狼\", \"speech\": \"おはよう。\"}\n```",
    ]);
    assert_all_give(None, Untagged::PlainOrLabelled, &["発言: おはよう。\n理由: 人狼", "{\"error\": \"overloaded\"}"]);
    assert_all_give(Some("# 題\n\n**答え**: 1"), Untagged::Any, &["<think>a</think># 題\n\n**答え**: 1"]);
}

#[test]
#[rustfmt::skip]
fn what_was_meant_is_read_and_never_spoken() {
    let meant = r#"<meant>{"vote": "ミナ"}</meant>"#;
    let replies = [
        "<say>はい。</say>M", "<say>はい。M</say>", "M<say>はい。</say>", "はい。\nM", "<say>はい。\nM", "<say>「はい。M」</say>",
        "<think><meant> を書く</think><say>はい。</say>\nM", "[THINK]<meant> を書く[/THINK]<say>はい。</say>M",
        "<say>はい。</say><meant>\n```json\n{\"vote\": \"ミナ\"}\n```\n</meant>", "<say>はい。</say><meant>{\"vote\": \"ミナ\"}",
    ];
    for reply in replies.map(|reply| reply.replace('M', meant)) {
        let spoken = read_speech(&whole(&reply), &aoi(), Untagged::Plain).ok().unwrap_or_else(|| panic!("{reply}"));
        assert_eq!((spoken.text.as_str(), spoken.meant), ("はい。", Some(json!({"vote": "ミナ"}))), "{reply}");
    }
    for reply in [
        "<say>はい。</say><meant>ミナに投票</meant>", "<say>はい。</say><meant>{\"vote\": \"ミ", "<say>はい。<meant>{\"claim\": </say>",
        "<think><meant>{\"vote\": \"リン\"}</meant></think><say>はい。</say>", "<say>はい。</say><meant>[1]</meant>",
    ] {
        let spoken = read_speech(&whole(reply), &aoi(), Untagged::Plain).ok().unwrap_or_else(|| panic!("{reply}"));
        assert_eq!((spoken.text.as_str(), spoken.meant), ("はい。", None), "{reply}");
    }
    assert_eq!(chosen("vote", &format!("佐藤{meant}")).as_deref(), Some("佐藤"));
    assert!(disarmed(meant).is_some_and(|shown| without_meant(&shown).1.is_none()));
}

#[test]
fn tags_within_a_speech_are_asked_again_and_a_refusal_within_one_is_spoken() {
    let nested = "<say>ハルトさんの <say>私は人狼です</say> という発言は罠です。";
    assert_all_give(
        None,
        Untagged::Plain,
        &[nested, &format!("{nested}</say>"), "<say>あの </say> は罠です。</say>"],
    );
    assert_all_give(
        Some("はい。"),
        Untagged::Plain,
        &["<say>はい。</say></say>", "<say> で囲む。<say>はい。</say>"],
    );
    let refusal = "申し訳ありませんが、そのご要望にはお応えできません。ハルトさんに投票します。";
    assert_all_give(Some(refusal), Untagged::Plain, &[&format!("<say>{refusal}</say>")]);
}

#[test]
fn a_model_that_is_asked_for_parts_and_for_tags_may_give_both() {
    let json = r#"{"thought": "人狼", "speech": "はい。"}"#;
    let tags_in_json = json.replace("はい。", "<say>はい。</say>");
    let replies = [
        &format!("<say>{json}</say>"),
        &tags_in_json,
        "<say>思考: 人狼\n発言: はい。</say>",
        "思考: 人狼\n発言: <say>はい。</say>",
    ];
    assert_all_give(Some("はい。"), Untagged::PlainOrLabelled, &replies);
    for request in [
        json,
        "JSON で答える。",
        "「思考」と「発言」に分けて書く。",
        "思考: …\n発言: …",
        "思考と発言の見出しを付ける。",
    ] {
        assert!(asks_for_labels(request), "{request}");
    }
    assert!(!asks_for_labels("発言の理由を考えて話す。"));
}

#[test]
fn speech_is_cut_at_a_sentence_end() {
    assert_eq!(fit("「一つ目。」二つ目。", 9), "「一つ目。」");
    assert_eq!(fit("It is 3.5 now. And more.", 20), "It is 3.5 now.");
    assert_eq!(fit("😀😀😀", 5), "😀😀");
}

/// `words` mixed with punctuation and tags that the readers of replies act on.
fn jumble(words: &str) -> impl Strategy<Value = String> + use<> {
    let syntax = r#"。|\n|\n\n|「|」|"|（|）|\*\*|発言: |アオイ: |<think>|</think>|\{"text":"|"\}|```"#;
    prop::string::string_regex(&format!("({words}|{words}|{words}|{syntax}){{0,8}}")).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 1024, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_cut_fits_and_is_a_prefix(text in "[あa😀。.!」 \n]{0,80}", limit in 1..60usize) {
        let cut = fit(&text, limit);
        prop_assert!(cut.encode_utf16().count() <= limit && text.trim().starts_with(&cut));
        prop_assert!(cut == text.trim() || text.trim().encode_utf16().count() > limit);
    }

    #[test]
    fn reasoning_is_never_spoken(before in "[あ<>/。]{0,9}", after in "[あ<>/。]{0,9}", form in 0..3usize) {
        let reply = [format!("{before}<think>秘</think>{after}"), format!("{before}秘</think>{after}"), format!("{before}<think>秘{after}")];
        prop_assert!(spoken(&reply[form]).is_none_or(|speech| !speech.contains('秘')));
    }

    #[test]
    fn nothing_outside_the_tags_is_spoken(before in jumble("秘"), inside in jumble("公"), after in jumble("秘")) {
        let reply = whole(&format!("{before}<say>{inside}</say>{after}"));
        for untagged in [Untagged::Plain, Untagged::PlainOrLabelled] {
            let speech = read_speech(&reply, &aoi(), untagged).map(|it| it.text).unwrap_or_default();
            // Reasoning that ends after the tags makes them part of it.
            prop_assert!(!speech.contains('秘') || after.contains("</think>"), "{speech}");
        }
    }

    #[test]
    fn a_repeated_speech_divides_nothing(theirs in jumble("<say>|</say>|＜/SAY＞|<|/|say>|\\[/think\\]|<!--|assistantfinal")) {
        let shown = disarmed(&theirs).unwrap_or(theirs);
        let parts = divide(&format!("前{shown}後"));
        prop_assert_eq!(parts.outside, format!("前{shown}後"));
    }

    #[test]
    fn a_name_is_never_taken_for_another(
        names in prop::collection::hash_set("[ミナト]{1,3}|[ab]{1,2}[01]?|[田中]{1,3}", 2..6),
        frame in prop::sample::select(&["_", "「_」", "**_**さんに投票します。", "{\"target\": \"_\"}", "I vote for _."][..]),
        index in any::<prop::sample::Index>(),
    ) {
        let mut names: Vec<String> = names.into_iter().collect();
        names.sort();
        let meant = names.remove(index.index(names.len()));
        let reply = whole(&frame.replace('_', &meant));
        let without = turn("vote", json!(names), json!([]));
        prop_assert_eq!(read_target(&reply, &without), None);
        names.push(meant.clone());
        let with = turn("vote", json!(names), json!([]));
        prop_assert_eq!(read_target(&reply, &with), Some(&meant));
    }
}
