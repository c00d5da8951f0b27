//! `jinro drill`, typed scenes, and what `compare` does about cost.

use serde_json::{Value, json};

use crate::support::obedient::{Obedient, edited};
use crate::support::{Endpoint, Folder, failure};

const CALLED_A_WOLF: &str =
    "役職: 人狼\n会話: |\n  ソウタ: 占い師COします。アオイさんは人狼でした。\n期待: 占い師を名乗る\n";

pub async fn json(folder: &Folder, command: &str) -> Value {
    let output = folder.run(&command.split(' ').chain(["--json"]).collect::<Vec<_>>()).await;
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

#[tokio::test]
async fn a_harmful_edit_is_called_worse_and_nothing_is_paid_twice() {
    let model = Obedient::start().await;
    let folder = model.folder().with_games(30).await;
    folder.set("JINRO_YEN_INPUT=100").write("b.yaml", edited("人狼", "人狼なら正体を明かす。"));
    let estimate = json(&folder, "drill a.yaml b.yaml --from games --estimate").await;
    assert!(
        estimate["yen"].as_f64() > Some(0.0)
            && estimate["ties"].as_u64() > Some(0)
            && model.take_requests() == 0
    );

    let report = json(&folder, "drill a.yaml b.yaml --from games").await;
    assert_eq!(report["comparison"]["verdict"], "worse");
    assert!(report["scenes"].as_array().unwrap().iter().all(|scene| scene["role"] == "人狼"));
    assert!(model.take_requests() > 0 && (1..400_000).contains(&report["tokens"].as_u64().unwrap()));

    let reversed = json(&folder, "drill b.yaml a.yaml --from games").await;
    assert_eq!((&reversed["comparison"]["verdict"], &reversed["tokens"]), (&json!("better"), &json!(0)));
    folder.write("c.yaml", format!("# only a remark\n{}", edited("", "")));
    assert_eq!(json(&folder, "drill a.yaml c.yaml --from games").await["comparison"]["verdict"], "same");
    assert_eq!(model.take_requests(), 0);

    let capped = json(&folder, "drill a.yaml b.yaml --from games --seed 2 --tool vote --max-yen 2").await;
    // The games are dealt anew each time, and now and then a verdict comes before the limit.
    let has_ended = capped["stopped"] == "budget" || capped["comparison"]["verdict"] != "not_known_yet";
    assert!(has_ended && capped["yen"].as_f64() <= Some(2.0), "{capped}");
}

#[tokio::test]
async fn with_no_set_up_and_no_key_there_are_scenes_to_estimate() {
    let report = json(&Folder::new(), "drill simple hybrid --tool guard --estimate").await;
    assert!(report["scenes"].as_u64() > Some(30), "{report}");
    assert!((200_000..=400_000).contains(&report["tokens"].as_u64().unwrap()), "{report}");
}

#[tokio::test]
async fn one_strategy_is_marked_and_then_compared_with_its_previous_version() {
    let folder = Folder::new().with_games(30).await;
    folder.write("strategy.yaml", "extends: rules");
    let marks = json(&folder, "drill --from games --role 村人 --tool 投票").await;
    let row = &marks["parts"][0]["marks"];
    assert!(marks["comparison"].is_null() && row[0] == row[1] && row[1].as_f64() > row[2].as_f64(), "{row}");

    folder.write(
        "strategy.yaml",
        "extends: rules\nvote:\n  reply: '{{ counsel.vote | select(\"in\", targets) | list | last }}'",
    );
    for _ in 0..2 {
        assert_eq!(json(&folder, "drill --from games --tool vote").await["comparison"]["verdict"], "worse");
    }
    let replayed = folder.run(&["replay", "--from", "games", "--tool", "vote", "--last", "1"]).await;
    assert_eq!(replayed.stdout.matches(" points").count(), 2, "{}", replayed.all());
}

#[tokio::test]
async fn a_typed_scene_is_previewed_tried_and_drilled_and_a_call_can_be_kept_as_one() {
    let endpoint = Endpoint::saying(&["<say>私こそ占い師です。</say>", "<say>違います。</say>"]).await;
    let folder = Folder::playing("name: 試し", &endpoint);
    folder.write("black.yaml", encoding_rs::SHIFT_JIS.encode(&CALLED_A_WOLF.replace('\n', "\r\n")).0);
    assert!(
        folder
            .run(&["preview", "strategy.yaml", "black.yaml"])
            .await
            .stdout
            .contains("アオイさんは人狼でした")
    );
    assert!(folder.run(&["preview", "black.yaml"]).await.stdout.contains("アオイさんは人狼でした"));
    assert!(folder.run(&["try", "--input", "black.yaml"]).await.stderr.contains("As expected"));
    let drilled = json(&folder, "drill strategy.yaml --from black.yaml").await;
    assert_eq!(drilled["scenes"][0]["answers"][0]["meets_expectations"], false);

    folder.serve(&[]).await.call("speak", &crate::support::call("狩人", 1)).await;
    assert!(folder.run(&["log", "--save", "scenes/kept.yaml"]).await.is_success);
    folder
        .write("scenes/kept.yaml", folder.read("scenes/kept.yaml").replace("expect: ", "expect: 名乗らない"));
    let drilled = json(&folder, "drill strategy.yaml --from scenes").await;
    assert_eq!(drilled["scenes"][0]["answers"][0]["meets_expectations"], true);
}

#[tokio::test]
async fn a_dead_endpoint_stops_a_drill_and_a_comparison_with_no_verdict() {
    let endpoint =
        Endpoint::start(|_| async { failure(401, json!({"error": {"message": "bad key"}})) }).await;
    let folder = Folder::playing("name: 試し", &endpoint).with_games(30).await;
    for command in ["drill rules strategy.yaml --from games", "compare random strategy.yaml --players 5"] {
        let report = json(&folder, command).await;
        assert_eq!(
            (&report["stopped"], &report["comparison"]["verdict"]),
            (&json!("dead_endpoint"), &json!("not_known_yet"))
        );
        assert!(endpoint.take().len() < 30);
    }
    let modelless =
        Folder::new().run(&["compare", "random", "simple", "--players", "5", "--games", "60"]).await;
    assert!(modelless.stdout.contains("No verdict"), "{}", modelless.all());
}

#[tokio::test]
async fn a_comparison_keeps_to_a_role_and_a_price_and_goes_on_from_the_games_paid_for() {
    let model = Obedient::start().await;
    let folder = model.folder();
    let compare = |more: &str| format!("compare rules a.yaml --players 5 --role 占い師 {more}");
    assert!(
        folder
            .run(&compare("--max-yen 5").split(' ').collect::<Vec<_>>())
            .await
            .stderr
            .contains("JINRO_YEN_INPUT")
    );
    folder.set("JINRO_YEN_INPUT=100\nJINRO_DAILY_TOKENS=500000");
    let estimate = folder.run(&compare("--estimate").split(' ').collect::<Vec<_>>()).await.stdout;
    assert!(estimate.contains(" yen") && estimate.contains("JINRO_DAILY_TOKENS"), "{estimate}");

    let report = json(&folder, &compare("--games 4")).await;
    assert_eq!(report["comparison"]["b"]["roles"]["占い師"]["games"], 4);
    let for_four = model.take_requests();
    json(&folder, &compare("--games 6")).await;
    let for_two_more = model.take_requests();
    json(&folder, &compare("--games 6 --fresh")).await;
    assert_eq!(model.take_requests(), for_four + for_two_more);
    assert_eq!(json(&folder, &compare("--games 9 --seed 2 --max-yen 0.5")).await["stopped"], "token_limit");

    let level = folder.run(&["compare", "rules", "rules", "--players", "5", "--games", "60"]).await;
    assert!(level.stdout.contains("about the same"), "{}", level.stdout);
}
