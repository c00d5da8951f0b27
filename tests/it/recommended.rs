//! `recommended` and the starters: the model talks, and the counsel chooses unless the author has a plan.

use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, Server};

const NAMES: [&str; 9] = ["アオイ", "ハルト", "ミナ", "リン", "ソウタ", "ユイ", "カイ", "レン", "メイ"];
/// What the model always chooses, and the counsel never does.
const MODELS_PICK: &str = "レン";

/// アオイ's call on day 2. ミナ, the only seer, has found リン a wolf.
fn call(role: &str) -> Value {
    let mut call = json!({
        "commonState": {
            "gameId": "g1",
            "me": {"name": "アオイ", "role": role},
            "todayStatus": {"day": 2},
            "players": NAMES.map(|name| json!({"name": name, "alive": name != "メイ"})),
            "talks": [{"day": 2, "speaker": "ミナ", "text": "占い師COします。リンさんを占い、人狼でした。"}],
            "exiles": [{"day": 1, "name": "メイ"}],
        },
    });
    match role {
        "人狼" => call["roleState"] = json!({"allies": ["リン"], "whispers": []}),
        "占い師" => {
            call["roleState"] = json!({"divinations": [{"day": 1, "target": "ユイ", "isWerewolf": false}]})
        }
        _ => {}
    }
    call
}

fn add(list: &mut Value, day: u32, speaker: &str, text: &str) {
    list.as_array_mut().unwrap().push(json!({"day": day, "speaker": speaker, "text": text}));
}

struct Seat {
    player: Server,
    model: Endpoint,
    folder: Folder,
}

impl Seat {
    async fn playing(strategy: &str, reply: &str) -> Seat {
        let model = Endpoint::saying(&[reply]).await;
        let folder = Folder::playing(strategy, &model);
        Seat { player: folder.serve(&[]).await, model, folder }
    }

    /// The answer, and the prompt if the model was asked.
    async fn ask(&self, tool: &str, call: &Value) -> (String, Option<String>) {
        let answer = self.player.call(tool, call).await;
        (answer, self.model.take().first().map(|seen| seen.prompt()))
    }

    async fn asks_model(&self, tool: &str, call: &Value) -> bool {
        let (answer, prompt) = self.ask(tool, call).await;
        assert!(prompt.is_none() || answer == MODELS_PICK, "{answer}");
        prompt.is_some()
    }
}

async fn check(strategy: &str) -> String {
    let checked = Folder::new().write("strategy.yaml", strategy).run(&["check"]).await;
    assert!(checked.is_success, "{}", checked.all());
    checked.stdout
}

#[tokio::test]
async fn the_starters_talk_with_the_board_and_choose_with_no_model() {
    for (language, board, theory, pick) in [
        ("ja", "# 盤面", "役職は騙らない", "計算上の投票先はリン"),
        ("en", "# The table", "Claim no role", "The computed vote is リン"),
    ] {
        let written = Folder::new();
        written.run(&["init", "--lang", language]).await;
        let seat = Seat::playing(&written.read("strategy.yaml"), "<say>はい。</say>").await;
        for (tool, role, answer) in
            [("vote", "村人", "リン"), ("guard", "狩人", "ミナ"), ("attack", "人狼", "ミナ")]
        {
            assert_eq!(seat.ask(tool, &call(role)).await, (answer.to_owned(), None));
        }
        assert_eq!(seat.ask("divine", &call("占い師")).await.1, None);
        for (tool, role) in [("last_words", "村人"), ("whisper", "人狼")] {
            assert_eq!(seat.ask(tool, &call(role)).await.1.unwrap().matches(board).count(), 1);
        }
        let prompt = seat.ask("speak", &call("村人")).await.1.unwrap();
        let places = [theory, "リンさんを占い", board, pick].map(|part| prompt.find(part).expect(part));
        assert!(places.is_sorted(), "{prompt}");
        seat.player.stop().await;
        let records = seat.folder.records();
        assert!(
            records[..4].iter().all(|it| it["source"] == "reply" && it["cause"].is_null()),
            "{records:?}"
        );
    }
}

#[tokio::test]
async fn with_no_file_the_studio_opens_on_the_starter_unless_a_strategy_was_named() {
    for (args, is_starter) in [(&[][..], true), (&["simple"], false)] {
        let folder = Folder::new();
        let state = folder.with_studio().serve(args).await.studio("/api/state").await;
        assert_eq!(state["files"][0]["text"].to_string().contains("extends: recommended"), is_starter);
    }
}

#[tokio::test]
async fn the_board_is_sent_once_wherever_the_author_writes_it() {
    for own in [
        "発言: '{{ 盤面 }} 短く'",
        "方針: '{{ board }}'",
        "村人: {発言: {追加: '{{ board }}'}}",
        "2日目: '{{ board }}'",
    ] {
        let seat = Seat::playing(&format!("extends: recommended\n{own}"), "<say>はい。</say>").await;
        assert_eq!(seat.ask("speak", &call("村人")).await.1.unwrap().matches("# 盤面").count(), 1, "{own}");
    }
}

#[tokio::test]
async fn a_plan_has_the_model_choose_just_where_it_applies() {
    for (plan, for_villager, for_wolf) in [
        ("投票: 静かな人を選ぶ。", true, true),
        ("投票: {追加: 静かな人を選ぶ。}", true, true),
        ("投票: {think: 考える。}", true, true),
        ("投票: {auto: null}", true, true),
        ("人狼: {投票: 静かな人を選ぶ。}", false, true),
        ("村人陣営: {投票: {追加: 静かな人を選ぶ。}}", true, false),
        ("投票: {2日目: 静かな人を選ぶ。}", true, true),
        ("投票: {初日: 静かな人を選ぶ。}", false, false),
        ("2日目: {人狼: {投票: 静かな人を選ぶ。}}", false, true),
        ("投票: {議論が止まったら: 静かな人を選ぶ。}", true, true),
        ("投票: {追加: '{% if day == 3 %}静かな人{% endif %}'}", false, false),
        ("襲撃: 静かな人を選ぶ。\n2日目: 元気に話す。\n方針: よく考える。", false, false),
    ] {
        let seat = Seat::playing(&format!("extends: recommended\n{plan}"), MODELS_PICK).await;
        assert_eq!(seat.asks_model("vote", &call("村人")).await, for_villager, "{plan}");
        assert_eq!(seat.asks_model("vote", &call("人狼")).await, for_wolf, "{plan}");
        assert!(!seat.asks_model("guard", &call("狩人")).await, "{plan}");
        let speech = seat.ask("speak", &call("村人")).await.1.unwrap();
        assert_eq!(speech.contains("計算上の投票先"), !for_villager, "{plan}");
    }
}

#[tokio::test]
async fn a_plan_is_sent_with_the_board_the_pick_and_the_promise() {
    let seat = Seat::playing("extends: recommended\n投票: 静かな人を選ぶ。", MODELS_PICK).await;
    let mut call = call("村人");
    add(&mut call["commonState"]["talks"], 2, "アオイ", "カイさんに投票します。");
    let prompt = seat.ask("vote", &call).await.1.unwrap();
    for part in ["# 盤面", "計算上の候補はリン", "カイを選ぶと口にしている", "静かな人を選ぶ。"]
    {
        assert!(prompt.contains(part), "{part}: {prompt}");
    }
}

#[tokio::test]
async fn the_model_chooses_where_too_little_was_read_for_odds() {
    let seat = Seat::playing("extends: recommended", MODELS_PICK).await;
    let call = json!({"availableTargets": ["ミナ", MODELS_PICK], "x": "ミナが人狼だと分かった"});
    assert!(seat.asks_model("vote", &call).await);
}

#[tokio::test]
async fn the_vote_goes_where_the_seat_last_promised_it_today() {
    let reply = r#"<say>ユイさん、覚悟しときや。</say><meant>{"vote": "ユイ"}</meant>"#;
    let seat = Seat::playing("extends: recommended", reply).await;
    let mut call = call("村人");
    for (day, speaker, text, vote) in [
        (2, "ハルト", "カイさんに投票します。", "リン"),
        (2, "アオイ", "カイさんに投票します。", "カイ"),
        (2, "アオイ", "やはりソウタさんに投票します。", "ソウタ"),
    ] {
        add(&mut call["commonState"]["talks"], day, speaker, text);
        assert_eq!(seat.ask("vote", &call).await, (vote.to_owned(), None), "{text}");
    }
    let (speech, _) = seat.ask("speak", &call).await;
    add(&mut call["commonState"]["talks"], 2, "アオイ", &speech);
    assert_eq!(seat.ask("vote", &call).await, ("ユイ".to_owned(), None));

    let mut runoff = call.clone();
    runoff["availableTargets"] = json!(["ハルト", "リン"]);
    assert_eq!(seat.ask("vote", &runoff).await, ("リン".to_owned(), None));
    call["commonState"]["todayStatus"]["day"] = 3.into();
    assert_eq!(seat.ask("vote", &call).await, ("リン".to_owned(), None));
}

#[tokio::test]
async fn the_attack_is_the_one_that_the_seat_proposed_or_agreed_to() {
    let reply = r#"<say>ユイちゃん、いてまおか。</say><meant>{"attack": "ユイ"}</meant>"#;
    let seat = Seat::playing("extends: recommended", reply).await;
    let mut call = call("人狼");
    for (day, speaker, text, attack) in [
        (1, "アオイ", "カイさんを襲撃しましょう。", "ミナ"),
        (2, "リン", "ソウタを噛もう。", "ミナ"),
        (2, "アオイ", "賛成です。", "ソウタ"),
        (2, "アオイ", "やはりハルトさんを襲撃しましょう。", "ハルト"),
    ] {
        add(&mut call["roleState"]["whispers"], day, speaker, text);
        assert_eq!(seat.ask("attack", &call).await, (attack.to_owned(), None), "{text}");
    }
    let (whisper, prompt) = seat.ask("whisper", &call).await;
    assert!(prompt.unwrap().contains("計算上の襲撃先はミナ"));
    add(&mut call["roleState"]["whispers"], 2, "アオイ", &whisper);
    assert_eq!(seat.ask("attack", &call).await, ("ユイ".to_owned(), None));
}

#[tokio::test]
async fn previews_estimates_and_exports_know_which_choices_are_free() {
    let folder = Folder::new();
    folder.write("team.yaml", "extends: recommended\n護衛: {追加: 霊媒師を優先する。}");
    folder.write("strategy.yaml", "extends: team\n人狼: {襲撃: 静かな人を選ぶ。}");
    assert!(folder.run(&["export", "--out", "one.yaml"]).await.is_success);
    for (tool, role, is_free) in
        [("vote", "seer", true), ("guard", "bodyguard", false), ("attack", "wolf", false)]
    {
        let seen = folder.run(&["preview", "one.yaml", tool, "--role", role]).await;
        assert_eq!(seen.stderr.contains("No model is asked"), is_free, "{}", seen.all());
    }
    let costs = |checked: String| checked.lines().filter(|it| it.contains("A game of")).collect::<String>();
    let silent = ["speak", "last_words", "whisper"].map(|tool| format!("{tool}: {{reply: x}}\n")).concat();
    assert!(costs(check(&format!("extends: recommended\n{silent}")).await).contains("9: about 0 tokens"));
}

#[tokio::test]
async fn a_case_that_holds_only_where_no_model_is_asked_is_told() {
    assert!(
        check("extends: recommended\n占い師: {夜: 静かな人にする。}").await.contains("so this is not sent")
    );
    assert!(!check("extends: recommended\n人狼: {夜: 短く話す。}").await.contains("warning"));
}
