//! The crossword example, through rmcp's client over stdio.

use rmcp::model::{CallToolRequestParams, GetPromptRequestParams};
use rmcp::service::RunningService;
use rmcp::transport::TokioChildProcess;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};

use crate::support::Folder;

struct Client(
    RunningService<RoleClient, ()>,
    #[expect(dead_code, reason = "holds the server's logs")] Folder,
);

impl Client {
    async fn start() -> Client {
        let name = format!("examples/crossword{}", std::env::consts::EXE_SUFFIX);
        let (example, folder) =
            (std::path::Path::new(env!("CARGO_BIN_EXE_jinro")).with_file_name(name), Folder::new());
        let mut command = tokio::process::Command::new(example);
        command.current_dir(folder.path(""));
        let child = TokioChildProcess::builder(command).stderr(std::process::Stdio::null()).spawn();
        Client(().serve(child.expect("a plain `cargo test` builds the example").0).await.unwrap(), folder)
    }

    async fn text(&self, tool: &'static str, arguments: Value) -> Result<String, String> {
        let result = self
            .0
            .call_tool(
                CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone()),
            )
            .await
            .unwrap();
        let text = result.content[0].as_text().unwrap().text.clone();
        if result.is_error == Some(true) { Err(text) } else { Ok(text) }
    }

    async fn json(&self, tool: &'static str, arguments: Value) -> Value {
        serde_json::from_str(&self.text(tool, arguments).await.unwrap()).unwrap()
    }

    async fn register(&self, id: &str, words: &[&str]) -> Value {
        self.json("register_candidates", json!({"clue_id": id, "candidates": words})).await
    }
}

#[tokio::test]
async fn three_of_four_fit_until_a_better_word_comes() {
    let client = Client::start().await;
    assert!(client.text("get_candidates", json!({"clue_id": "A1"})).await.unwrap_err().contains("setup"));
    let clues =
        "タテのカギ\n1行1列 比べること\n1行3列 油揚げが好物\nヨコのカギ\n1行1列 腹鼓を打つ\n3行1列 昼の眠り";
    let set_up =
        client.json("setup", json!({"grid_text": "？？？\n？＃？\n？？？", "clue_text": clues})).await;
    assert_eq!(
        set_up["clues"][1],
        json!({"id": "D2", "direction": "down", "row": 1, "column": 3, "length": 3, "clue": "油揚げが好物"})
    );
    for (id, word) in [("A2", "ひるね"), ("D1", "ひかく"), ("D2", "きつね")] {
        client.register(id, &[word]).await;
    }
    let registered = client.register("A1", &["タヌキ", "たぬき", "あらいぐま"]).await;
    assert_eq!(
        (&registered["candidates"], &registered["rejected"][0]["word"]),
        (&json!(["たぬき"]), &json!("あらいぐま"))
    );

    let found = client.json("search_consistent_sets", json!({})).await;
    assert_eq!(
        found["sets"],
        json!([{"assignments": {"D2": "きつね", "A1": "たぬき", "A2": "ひるね"}, "left_over": {"D1": "た？ひ"}}])
    );
    let clash =
        client.text("render_solution", json!({"assignments": {"A1": "たぬき", "D1": "ひかく"}})).await;
    assert_eq!(clash.unwrap_err(), "1行1列がぶつかっています。A1 では「た」、D1 では「ひ」です。");
    for word in ["狸の子", "た＃き", "cat"] {
        let drawn = client.text("render_solution", json!({"assignments": {"A1": word}})).await;
        assert!(drawn.unwrap_err().contains("かなで"), "{word}");
    }

    client.register("D1", &["たいひ"]).await;
    assert_eq!(
        client.json("get_candidates", json!({"clue_id": "D1"})).await["candidates"],
        json!(["ひかく", "たいひ"])
    );
    assert_eq!(client.json("search_consistent_sets", json!({"clue_ids": ["A1", "D1"]})).await["size"], 2);
    let assignments = &client.json("search_consistent_sets", json!({})).await["sets"][0]["assignments"];
    assert_eq!(
        client.text("render_solution", json!({"assignments": assignments})).await.unwrap(),
        "たぬき\nい＃つ\nひるね"
    );
}

#[tokio::test]
async fn the_five_by_five_is_solved_as_the_prompt_teaches() {
    let client = Client::start().await;
    let prompt = client.0.get_prompt(GetPromptRequestParams::new("solve_crossword")).await.unwrap();
    let taught = serde_json::to_string(&prompt).unwrap();
    assert!(client.0.list_all_tools().await.unwrap().iter().all(|tool| taught.contains(&*tool.name)));

    let (grid, clues) = (
        include_str!("../../examples/crossword/grid.txt"),
        include_str!("../../examples/crossword/clues.txt"),
    );
    client.json("setup", json!({"grid_text": grid, "clue_text": clues})).await;
    let candidates = [
        ("A1", ["でんでんこ", "カタツムリ"]),
        ("A2", ["とうきょう", "えどじょう"]),
        ("A3", ["しょうかき", "しょうぼう"]),
        ("D1", ["ヘラクレス", "かぶとむし"]),
        ("D2", ["かんきこう", "つうきこう"]),
        ("D3", ["りゅうぐう", "うみのそこ"]),
    ];
    for (id, words) in candidates {
        client.register(id, &words).await;
    }
    let assignments = &client.json("search_consistent_sets", json!({})).await["sets"][0]["assignments"];
    let drawn = client.text("render_solution", json!({"assignments": assignments})).await.unwrap();
    assert_eq!(drawn, "かたつむり\nぶ＃う＃ゆ\nとうきよう\nむ＃こ＃ぐ\nしようぼう");
}

#[tokio::test]
async fn ten_clues_of_fifty_candidates_are_searched_to_the_end() {
    use rand::{RngExt, SeedableRng};
    let (client, mut dice) = (Client::start().await, rand::rngs::ChaCha8Rng::seed_from_u64(8));
    let clues: String =
        (1..=5).map(|at| format!("タテのカギ\n1行{at}列 a\nヨコのカギ\n{at}行1列 b\n")).collect();
    for alphabet in [3, 8, 20, 46] {
        client.json("setup", json!({"grid_text": "？？？？？\n".repeat(5), "clue_text": clues})).await;
        let kana: Vec<char> =
            "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん"
                .chars()
                .take(alphabet)
                .collect();
        for (id, line, is_across) in (0..5usize).flat_map(|line| {
            [(format!("A{}", line + 1), line, true), (format!("D{}", line + 1), line, false)]
        }) {
            let mut words: Vec<String> =
                (0..49).map(|_| (0..5).map(|_| kana[dice.random_range(0..alphabet)]).collect()).collect();
            // All but the last clue hide one filling of the grid.
            let letter = |at: usize| kana[(if is_across { line * 5 + at } else { at * 5 + line }) % alphabet];
            words.extend((id != "D5").then(|| (0..5).map(letter).collect()));
            client.register(&id, &words.iter().map(String::as_str).collect::<Vec<_>>()).await;
        }
        let found = client.json("search_consistent_sets", json!({})).await;
        assert!(found["search_complete"] == true && found["size"].as_u64() >= Some(9), "{alphabet}: {found}");
    }
}

#[tokio::test]
async fn a_clue_is_read_however_it_is_laid_out_or_else_refused() {
    let client = Client::start().await;
    let setup = |clues: &str| json!({"grid_text": "？？？\n？＃？\n？？？", "clue_text": clues});
    for clues in [
        "タテのカギ 1行1列 あ\n1行3列 い\n【ヨコのカギ】1行1列 う\n3行1列 え",
        "タテのカギ：1行1列 あ、1行3列 い\nヨコのカギ：1行1列 う、3行1列 え",
        "縦の鍵（2問）\n①1行1列 あ\n②1行3列 い\nよこのかぎ\n3: 1行1列 う\n4 3行1列 え",
    ] {
        let read = client.json("setup", setup(clues)).await;
        let texts: Vec<_> = read["clues"].as_array().unwrap().iter().map(|clue| &clue["clue"]).collect();
        assert_eq!(texts, ["あ", "い", "う", "え"], "{clues}");
    }
    let unread = client.text("setup", setup("タテのカギ\n1行1列 あ\n一行三列 い")).await;
    assert!(unread.unwrap_err().contains("一行三列"));
}
