//! Why a game was lost: the curve, what each choice cost, and the line that is blamed.

use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, call, files_under};

const SEER_FINDS_MINA: (&str, &str) = ("ハルト", "占い師COします。ミナさんは人狼でした。");

async fn reviewed(folder: &Folder, args: &[&str]) -> Value {
    let output = folder.run(&[&["review", "--json"], args].concat()).await;
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

fn kinds(game: &Value) -> Vec<&str> {
    game["moments"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect()
}

/// アオイ's call at a table of five, after these speeches of the day.
pub fn scene(id: &str, role: &str, day: u32, talks: &[(&str, &str)]) -> Value {
    let mut call = call(role, day);
    call["availableTargets"] = json!(["ハルト", "ミナ", "リン", "ソウタ"]);
    call["commonState"]["gameId"] = json!(id);
    call["commonState"]["talks"] =
        talks.iter().map(|(speaker, text)| json!({"day": day, "speaker": speaker, "text": text})).collect();
    call
}

/// The wolves win: all vote for the true seer ハルト on day 1, ソウタ is attacked, and アオイ is exiled on day 2.
pub fn lost(mut call: Value, wolf: &str) -> Value {
    let possessed = if wolf == "ミナ" { "リン" } else { "ミナ" };
    let common = &mut call["commonState"];
    let ballot = |voter| json!({"day": 1, "voter": voter, "target": "ハルト"});
    common["votes"] = ["アオイ", "ミナ", "リン", "ソウタ"].into_iter().map(ballot).collect();
    common["exiles"] = json!([{"day": 1, "name": "ハルト"}, {"day": 2, "name": "アオイ"}]);
    common["attacks"] = json!([{"day": 1, "name": "ソウタ"}]);
    common["todayStatus"]["day"] = 2.into();
    for seat in [0, 1, 4] {
        common["players"][seat]["alive"] = false.into();
    }
    let roles =
        json!({"アオイ": "村人", "ハルト": "占い師", wolf: "人狼", possessed: "狂人", "ソウタ": "村人"});
    call["result"] = json!({"winner": "人狼陣営", "roles": roles});
    call
}

/// Serves each call, and gives the games.
async fn games_of(strategy: &str, calls: &[(&str, Value)]) -> Vec<Value> {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", strategy).serve(&[]).await;
    for (tool, call) in calls {
        server.call(tool, call).await;
    }
    server.stop().await;
    reviewed(&folder, &[]).await["games"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_game_with_no_fault_has_a_curve_and_a_reason() {
    let vote = scene("g", "村人", 1, &[("ソウタ", "おはよう。")]);
    let game = &games_of("vote: {reply: ハルト}", &[("vote", vote.clone()), ("result", lost(vote, "ミナ"))])
        .await[0];
    let why = game["why"].as_str().unwrap();
    assert!(
        why.contains("the true seer ハルト was exiled on day 1") && why.contains("No vote of yours"),
        "{why}"
    );
    assert!(kinds(game).is_empty() && game["bad_luck"][0].as_str().unwrap().contains("ハルト was no wolf"));
    let points = game["curve"]["points"].as_array().unwrap();
    let chances: Vec<f64> = points.iter().map(|it| it["chance"].as_f64().unwrap()).collect();
    assert!(chances[0] > chances[2] + 0.2 && chances.last() == Some(&0.0), "{chances:?}");
    assert_eq!((&game["curve"]["turn"], &game["curve"]["has_true_roles"]), (&json!([0, 2]), &json!(true)));
}

#[tokio::test]
async fn a_costly_vote_is_priced_by_what_was_known_and_cleared_if_it_hit_the_wolf() {
    for (wolf, expected) in [("ミナ", &["vote_against_odds"][..]), ("リン", &[])] {
        let vote = scene("g", "村人", 1, &[SEER_FINDS_MINA]);
        let game = &games_of("vote: {reply: リン}", &[("vote", vote.clone()), ("result", lost(vote, wolf))])
            .await[0];
        assert_eq!(kinds(game), expected, "{game}");
        if let Some(moment) = game["moments"].get(0) {
            assert!(moment["better"] == "ミナ" && moment["points_lost"].as_f64() > Some(0.5), "{moment}");
            assert!(game["why"].as_str().unwrap().starts_with("Your day-1 vote cost most"), "{game}");
        }
    }
}

#[tokio::test]
async fn a_poor_bet_that_did_no_harm_is_not_given_as_the_reason() {
    let vote = scene("g", "村人", 1, &[SEER_FINDS_MINA]);
    let game = &games_of("vote: {reply: ソウタ}", &[("vote", vote.clone()), ("result", lost(vote, "リン"))])
        .await[0];
    assert_eq!(game["moments"][0]["was_harmless"], true, "{game}");
    assert!(game["why"].as_str().unwrap().ends_with("is not what decided this game."), "{game}");
}

#[tokio::test]
async fn a_vote_is_judged_by_the_odds_that_the_seat_had() {
    let vote = scene("g", "村人", 1, &[SEER_FINDS_MINA]);
    let sceptic = "vote: {reply: ハルト}\nvars: {weights: {true_claim: 0.01, possessed_claims_seer: 0.01, fake_claim: 50}}";
    assert_eq!(
        kinds(&games_of("vote: {reply: ハルト}", &[("vote", vote.clone())]).await[0]),
        ["vote_against_odds"]
    );
    assert!(kinds(&games_of(sceptic, &[("vote", vote)]).await[0]).is_empty());
}

#[tokio::test]
async fn a_night_choice_is_judged_too_and_costs_are_ranked_by_role() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", "guard: {reply: ミナ}\nvote: {reply: リン}").serve(&[]).await;
    for id in ["one", "two"] {
        let mut guard = scene(id, "狩人", 1, &[SEER_FINDS_MINA]);
        let players = guard["commonState"]["players"].as_array_mut().unwrap();
        players.extend(
            ["ユイ", "カイ", "レン", "メイ"].map(|name| json!({"name": name, "alive": name != "メイ"})),
        );
        guard["commonState"]["exiles"] = json!([{"day": 1, "name": "メイ"}]);
        server.call("guard", &guard).await;
    }
    server.call("vote", &scene("three", "村人", 1, &[("アオイ", "ソウタさんに投票します。")])).await;
    server.stop().await;
    let review = reviewed(&folder, &[]).await;
    let costs = review["costs"].as_array().unwrap().iter();
    let costs: Vec<_> =
        costs.map(|it| json!([it["role"], it["kind"], it["times"], it["line"]["number"]])).collect();
    assert_eq!(costs, [json!(["狩人", "costly_choice", 2, 1]), json!(["村人", "broken_promise", 1, 2])]);
    assert_eq!(review["games"][0]["moments"][0]["better"], "ハルト");
}

#[tokio::test]
async fn a_promise_may_be_broken_only_for_a_new_reason() {
    let promise = ("アオイ", "ソウタさんに投票します。");
    let cases: [(&[(&str, &str)], bool); 6] = [
        (&[promise], true),
        (&[("ミナ", "リンさんに投票します。"), promise, ("ハルト", "こんにちは。")], true),
        (&[promise, ("ハルト", "占い師COします。リンさんは人狼でした。")], false),
        (&[promise, ("ソウタ", "占い師COします。")], false),
        (&[promise, ("ミナ", "リンさんに投票します。")], false),
        (&[promise, ("アオイ", "リンさん、話が変だよ。今日は彼で。")], false),
    ];
    let calls: Vec<_> =
        (0..).zip(cases).map(|(id, it)| ("vote", scene(&format!("g{id}"), "狂人", 1, it.0))).collect();
    for (game, (talks, is_moment)) in games_of("vote: {reply: リン}", &calls).await.iter().zip(cases) {
        assert_eq!(kinds(game).contains(&"broken_promise"), is_moment, "{talks:?}");
    }
}

#[tokio::test]
async fn a_fake_that_calls_for_the_exile_of_one_it_cleared_has_broken_its_story() {
    let call = scene("g", "狂人", 1, &[("アオイ", "占い師COします。リンさんは人間でした。")]);
    for (speech, expected) in [("今日はリン吊り。", &["broken_story"][..]), ("今日はミナ吊り。", &[])]
    {
        assert_eq!(
            kinds(&games_of(&format!("speak: {{reply: {speech}}}"), &[("speak", call.clone())]).await[0]),
            expected
        );
    }
}

#[tokio::test]
async fn a_speech_that_turned_the_table_and_an_answer_that_was_lost_are_named() {
    let against = ["ハルト", "ミナ", "リン"].map(|name| (name, "アオイさんに投票します。"));
    let after = scene("g", "村人", 1, &[&[("アオイ", "はい。")][..], &against].concat());
    let calls = [("speak", scene("g", "村人", 1, &[])), ("vote", after.clone()), ("last_words", after)];
    let strategy = "speak: {reply: はい。}\nvote: {reply: リン}\nlast_words: {reply: はい。}";
    assert_eq!(kinds(&games_of(strategy, &calls).await[0]), ["table_turned"]);

    let model = Endpoint::silent().await;
    let folder = Folder::playing("方針: 慎重に。", &model);
    let server = folder.serve(&[]).await;
    let vote = call("村人", 1);
    tokio::select! { _ = server.call("vote", &vote) => unreachable!(), () = model.is_asked(1) => {} }
    server.prints("LOST", 1).await;
    let game = &reviewed(&folder, &[]).await["games"][0];
    assert_eq!((kinds(game), &game["moments"][0]["points_lost"]), (vec!["lost_answer"], &json!(2.0)));
}

#[tokio::test]
async fn the_line_that_is_blamed_is_one_that_applied() {
    let by_day = "投票:\n  初日: 静かな人を選ぶ。\n  2日目以降: 静かな人を選ぶ。よく考える。\n";
    let by_side = "方針: 丁寧に。\n村人陣営:\n  投票: 勘で選ぶ。\n人狼陣営:\n  投票: 多数派に乗る。\n";
    let in_a_policy =
        "狂人: |\n  占い師を名乗る。\n  宣言した相手に投票する。\n村人: 探す。\n議論が止まったら: 急ぐ。\n";
    for (strategy, role, day, number) in [
        (by_day, "村人", 1, 2),
        (by_day, "村人", 2, 3),
        (by_side, "村人", 1, 3),
        (by_side, "狂人", 1, 5),
        (in_a_policy, "狂人", 1, 3),
        (in_a_policy, "村人", 1, 4),
    ] {
        let model = Endpoint::saying(&["リン"]).await;
        let folder = Folder::playing(strategy, &model);
        let server = folder.serve(&[]).await;
        server.call("vote", &scene("g", role, day, &[("アオイ", "ソウタさんに投票します。")])).await;
        server.stop().await;
        let review = reviewed(&folder, &[]).await;
        assert_eq!(review["games"][0]["moments"][0]["line"]["number"], number, "{strategy} {role} {day}");
    }
}

#[tokio::test]
async fn a_game_is_credited_to_each_version_that_played_in_it() {
    let folder = Folder::new();
    let vote = scene("g", "村人", 1, &[]);
    for (name, tool, call) in
        [("前", "speak", &vote), ("後", "vote", &vote), ("次", "result", &lost(vote.clone(), "ミナ"))]
    {
        let server = folder.write("strategy.yaml", format!("extends: rules\nname: {name}")).serve(&[]).await;
        server.call(tool, call).await;
        server.stop().await;
    }
    let review = reviewed(&folder, &[]).await;
    let versions = review["standings"]["by_version"].as_object().unwrap().iter();
    let versions: Vec<_> =
        versions.map(|(name, it)| json!([name, it["lost"], it["calls"], it["votes"]])).collect();
    let records = folder.records();
    let named =
        |at: usize| format!("{} {}", ["前", "後"][at], records[at]["strategy_version"].as_str().unwrap());
    assert_eq!(versions, [json!([named(0), 1, 1, 0]), json!([named(1), 1, 1, 1])]);
}

#[tokio::test]
async fn a_second_look_reads_only_what_is_new_and_says_what_a_first_would() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", "vote: {reply: リン}").serve(&[]).await;
    let open = scene("open", "村人", 1, &[SEER_FINDS_MINA]);
    let mut calls = 0;
    for round in 0..3 {
        for game in 0..6 {
            // The game master uses its ids again.
            let vote = scene(&format!("g{game}"), "村人", 1, &[SEER_FINDS_MINA]);
            server.call("vote", &vote).await;
            server.call("result", &lost(vote, "ミナ")).await;
            match (round, game) {
                (1, 0) => server.call("vote", &open).await,
                (2, 5) => server.call("result", &lost(open.clone(), "ミナ")).await,
                _ => String::new(),
            };
        }
        calls += 12 + usize::from(round > 0);
        crate::support::eventually(|| (folder.records().len() == calls).then_some(())).await.unwrap();
        let [kept, anew] = [reviewed(&folder, &[]).await, reviewed(&folder, &["--from", "logs"]).await];
        assert_eq!((&kept["games"], &kept["costs"]), (&anew["games"], &anew["costs"]), "round {round}");
    }

    let log = files_under(&folder.path("logs"))
        .into_iter()
        .find(|it| it.to_string_lossy().contains("calls-"))
        .unwrap();
    let whole = std::fs::read_to_string(&log).unwrap();
    std::fs::write(&log, whole.replacen('{', "#", 1)).unwrap();
    assert_eq!(
        reviewed(&folder, &[]).await["standings"]["all"]["calls"],
        calls,
        "the start is not read again"
    );
    std::fs::write(&log, whole.split_inclusive('\n').skip(2).collect::<String>()).unwrap();
    assert_eq!(reviewed(&folder, &[]).await["standings"]["all"]["calls"], calls - 2, "a changed log is");
}
