//! Sentences that the model cannot follow, and a persona over an inherited manner.

use super::cases::{scene, sent, strategy, warnings};
use super::*;

fn is_warned(text: &str, cure: &str) -> bool {
    warnings(text).iter().any(|(_, message)| message.contains(cure))
}

#[test]
#[rustfmt::skip]
fn speaking_of_a_board_that_is_not_sent_gets_the_cure() {
    for text in [
        "方針: 盤面を見て決める。", "投票: 人狼の確率が高い人を選ぶ。", "村人: {初日: 表を見て考える。}", "発言: {think: オッズを比べる。}",
        "extends: simple\n人狼: {追加: 人狼らしさの表に従う。}", "vote: Follow the odds.", "policy: Check the board first.",
        "投票: 盤面で決める。\n発言: '{{ 盤面 }}'", "投票: '盤面を見る。候補は{{ 投票候補 }}'",
    ] {
        assert!(is_warned(text, "`{{ board }}`") && is_warned(text, "`extends: recommended`"), "{text}");
    }
    assert!(is_warned("language: en\nvote: Use the wolf probabilities.", "`extends: recommended.en`"));
    for text in [
        "extends: recommended\n投票: 盤面を見て決める。", "extends: hybrid\n方針: 盤面を見て決める。", "投票: '{{ 盤面 }} 盤面を見て決める。'",
        "投票: '確率は {{ odds }}'", "方針: 表や確率のことは口に出さない。", "方針: 結果を発表する。感情を表に出さない。", "方針: 勝つ確率を上げる。",
        "禁止ワード: [確率]", "policy: Get everyone on board. Never mention the odds.",
    ] {
        assert_eq!(warnings(text), [], "{text}");
    }
}

#[test]
#[rustfmt::skip]
fn a_policy_about_a_choice_that_asks_no_model_gets_the_cure() {
    for (text, cure) in [
        ("狂人: 人狼には投票しない", "`vote: …`, indented under `狂人:`"),
        ("方針: 寡黙な人から吊る。", "`vote: …`."),
        ("残り3人: 人狼と票を合わせる。", "`vote: …`, indented under `残り3人:`"),
        ("狩人: 霊媒師を守る", "`guard: …`"),
        ("占い師: {追加: 発言の多い人を占う。}", "`divine: …`"),
        ("人狼陣営: 占い師を真っ先に噛む。", "`attack: …`"),
        ("人狼: {追加: 霊媒師を襲撃する。, 襲撃: {初日: 静かな人。}}", "`attack: …`"),
        ("werewolf: {add: Never vote for an ally.}", "`vote: …`"),
        ("bodyguard: Protect the medium.", "`guard: …`"),
    ] {
        assert!(is_warned(&format!("extends: recommended\n{text}"), cure), "{text}");
        assert!(!is_warned(&format!("extends: simple\n{text}"), cure), "{text}");
    }
    for text in [
        "方針: 発言と投票の矛盾を重視する。", "村人: 投票先を必ず宣言する。仲間に投票した人を疑う。", "村人: 占い師を守る発言をする。", "狩人: 秘密を守る。",
        "狩人: {方針: 霊媒師を守る。, 護衛: 方針に従う。}", "方針: 寡黙な人から吊る。\n投票: {追加: 方針に従う。}", "発言: 誰に投票するかを言う。",
        "人狼: {追加: 襲撃の理由は話さない。}", "占い師: 占い結果は毎朝言う。", "add: Say whom you will vote for.",
    ] {
        assert_eq!(warnings(&format!("extends: recommended\n{text}")), [], "{text}");
    }
}

#[test]
fn a_persona_replaces_the_manner_of_every_shipped_parent() {
    for (parents, manner) in [
        (&["simple", "hybrid", "two-stage", "recommended", "starter.ja"][..], "丁寧"),
        (&["simple.en", "recommended.en", "starter.en"], "polite"),
    ] {
        for parent in parents {
            let prompt = |own: &str| {
                let strategy = strategy(&format!("extends: {parent}\n{own}"));
                sent(&strategy, "speak", scene(Role::Villager, 2, 9)).concat()
            };
            assert!(prompt("").contains(manner), "{parent}");
            let own = prompt("性格: 大阪のおばちゃん。関西弁で明るく話す。");
            assert!(own.contains("関西弁") && !own.contains(manner), "{parent}: {own}");
        }
    }
}

#[test]
fn a_manner_in_the_authors_own_parent_is_told_of() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("team.yaml"), "名前: 班\n方針: 丁寧語で、短く話す。").unwrap();
    let child = folder.path().join("a.yaml");
    for (persona, lines) in [("関西弁で話す。", vec![2]), ("丁寧語で明るく話す。", vec![])] {
        std::fs::write(&child, format!("extends: team\n性格: {persona}")).unwrap();
        let (_, problems) = load(&Origin::File(child.clone()), &Werewolf, &mut Files::default());
        assert_eq!(problems.iter().map(|it| it.line).collect::<Vec<_>>(), lines, "{problems:?}");
    }
}

#[test]
fn a_parent_in_another_language_and_an_auto_that_never_answers_are_told_of() {
    let (_, problems) = loaded("extends: recommended\nlanguage: en");
    assert!(problems[0].message.contains("`extends: recommended.en`"), "{problems:?}");
    assert!(is_warned("vote: {auto: '{{ best_vote }}', prompt: 選ぶ。}", "never answers"));
}
