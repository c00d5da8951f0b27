//! Several entries in one folder, and one file to share.

use crate::support::*;

const TEAM: &str = "extends: hybrid
名前: 部の共通
性格: 明るい。
vars: {合図: こんにちは}
条件:
  終盤: 残り5人以下
人狼陣営:
  方針: 正体を言わない。
  発言: {追加: 共通の注意。}
人狼:
  追加: 親の追加。
  終盤: 勝負に出る。
  初日: 親の初日。
投票: {置き換え: 勘で選ぶ。, max_chars: 40}
占い師: null
";

#[tokio::test]
async fn an_export_needs_no_parent_and_sends_the_same() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let own = "extends: team\n人狼:\n  追加: 子の追加。\n  1日目: 子の初日。{{ vars.合図 }}\n護衛: {reply: '{{ 護衛候補 }}'}";
    folder.write("team.yaml", TEAM).write("a.yaml", own);
    let exported = folder.run(&["export", "a.yaml"]).await;
    assert!(exported.stdout.starts_with("extends: hybrid\n"), "{}", exported.all());
    let checked = elsewhere.write("a.yaml", &exported.stdout).run(&["check", "a.yaml"]).await;
    assert!(checked.stdout.starts_with("OK"), "{}\n{}", exported.stdout, checked.all());
    for (condition, text) in [("初日", "子の初日。こんにちは"), ("終盤", "勝負に出る")] {
        let args = ["preview", "a.yaml", "--when", condition];
        let (before, after) = (folder.run(&args).await.stdout, elsewhere.run(&args).await.stdout);
        assert!(
            before == after && after.contains(text) && after.contains("親の追加。\n子の追加。"),
            "{after}"
        );
    }
    let alone = "# メモ\n名前: 一人\n";
    assert_eq!(folder.write("b.yaml", alone).run(&["export", "b.yaml"]).await.stdout, alone);
    assert!(!folder.run(&["export", "b.yaml", "--out", "a.yaml"]).await.is_success, "nothing is overwritten");
}

#[tokio::test]
async fn entries_of_one_name_keep_their_own_notes_and_a_renamed_file_keeps_its() {
    let model = Endpoint::saying(&["甲のメモ", "ミナ"]).await;
    let folder = Folder::playing("result: {learn: メモする。}", &model);
    folder.write("a.yaml", "extends: strategy").write("b.yaml", "extends: strategy");
    let a = folder.serve(&["a.yaml"]).await;
    a.call("result", &call("村人", 2)).await;
    a.prints("result", 1).await;
    let remembers = async |file| {
        folder.serve(&[file]).await.call("vote", &call("村人", 1)).await;
        model.last_prompt().contains("甲のメモ")
    };
    assert_eq!([remembers("b.yaml").await, remembers("a.yaml").await], [false, true]);
    std::fs::rename(folder.path("a.yaml"), folder.path("c.yaml")).unwrap();
    assert_eq!([remembers("b.yaml").await, remembers("c.yaml").await], [false, true]);
}
