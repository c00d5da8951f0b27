//! Conditions, additions, sides and what overriding drops.

use serde_json::{Value, json};

use super::*;
use crate::lab::cases::{self, Wanted};
use crate::lang::Lang;

const KEEN: &str = "extends: hybrid
名前: 浪速のタヌキ
性格: 大阪のおばちゃん。関西弁で明るく話す。
禁止ワード: [AIとして, 確率]
人狼陣営: 正体を絶対に言わない。
人狼:
  追加: 仲間はかばわない。
  初日: 様子を見る。
  黒を出されたら: 占い師を名乗って対抗する。
  占い師が2人出たら: 両方を吊ろうと提案する。
  議論が止まったら: 質問を投げる。
狂人:
  9人: 初日に占い師を名乗れ。
  13人: 霊媒師を名乗れ。
投票:
  追加: 話が途中で変わった人を優先する。
";

pub(super) fn strategy(text: &str) -> Arc<Loaded> {
    let (strategy, problems) = loaded(text);
    Arc::new(strategy.unwrap_or_else(|| panic!("{text}\n{}", Problem::list(&problems))))
}

pub(super) fn scene(role: Role, day: u32, players: usize) -> Value {
    Staging { role, day, players, ..Staging::new("speak", Lang::Ja) }.arguments()
}

/// The system message and the user's.
pub(super) fn sent(strategy: &Arc<Loaded>, tool: &str, call: Value) -> [String; 2] {
    let preview = preview(&Werewolf, strategy, Request::new(tool, call)).unwrap();
    assert!(preview.failures.is_empty(), "{:?}", preview.failures);
    [0, 1].map(|at| preview.requests[0].1[at].content.clone())
}

pub(super) fn warnings(text: &str) -> Vec<(usize, String)> {
    let warnings = loaded(text).1.into_iter().filter(|it| it.severity != Severity::Note);
    warnings.map(|it| (it.line, it.message)).collect()
}

#[test]
fn a_keen_players_file_works_as_typed_with_any_keyboard() {
    let with_ime = KEEN
        .replace(": ", "：")
        .replace(":\n", "：\n")
        .replace("  ", "　")
        .replace('2', "２")
        .replace("13", "１３");
    assert_eq!(loaded(KEEN).1, []);
    for keen in [KEEN, &with_ime].map(strategy) {
        let [system, user] = sent(&keen, "vote", scene(Role::Werewolf, 1, 9));
        for steady in ["大阪のおばちゃん", "正体を絶対に言わない。\n村人として話す", "仲間はかばわない"]
        {
            assert!(system.contains(steady), "{system}");
        }
        for late in
            ["計算上の候補", "話が途中で", "様子を見る", "両方を吊ろう", "議論が止まったら: 質問を投げる"]
        {
            assert!(user.contains(late), "{late}: {user}");
        }
        let later = sent(&keen, "speak", scene(Role::Werewolf, 2, 9));
        assert_eq!(later[0], system, "the prefix stays");
        assert!(["様子を見る", "対抗する", "話が途中で"].iter().all(|text| !later[1].contains(text)));
        for (players, said, unsaid) in
            [(9, "占い師を名乗れ", "霊媒師を名乗れ"), (13, "霊媒師を名乗れ", "占い師を名乗れ")]
        {
            let all = sent(&keen, "speak", scene(Role::Possessed, 1, players)).concat();
            assert!(all.contains(said) && !all.contains(unsaid) && all.contains("正体を絶対に"), "{all}");
        }
        assert!(!sent(&keen, "speak", scene(Role::Seer, 1, 9)).concat().contains("正体を絶対に"));
    }
}

#[test]
fn a_call_that_lacks_the_facts_gets_its_conditions_as_sentences() {
    let keen = strategy(KEEN);
    let [_, user] = sent(&keen, "speak", json!({"role": "人狼", "day": 2, "blob": "?"}));
    assert!(
        user.contains("黒を出されたら: 占い師を")
            && !user.contains("様子を見る")
            && !user.contains("今は次の"),
        "{user}"
    );
    let [_, user] = sent(&keen, "speak", json!({}));
    assert!(
        user.contains("あなたが狂人で、13人: 霊媒師") && user.contains("あなたが人狼で、初日: "),
        "{user}"
    );
}

#[test]
fn the_usual_wordings_of_a_condition_mean_the_same() {
    let conditions = Conditions::new(&Werewolf.vocabulary());
    for wordings in [
        "初日/1日目/一日目は/初日のとき/day 1/on the first day",
        "3日目以降/３日目から/三日目以降は/from day 3/day three or later",
        "13人/十三人村/13人のとき/13 players/13-player game",
        "残り3人/生存者が3人なら/残り三人になったら/3 alive/when three are left",
        "黒を出されたら/自分が黒出しされたとき/人狼と言われたら/もし人狼判定を受けたら/if I'm called a werewolf/called_wolf",
        "占い師が2人出たら/占い師が二人なら/占いCOが２人の場合/占い師2人/if two seers claim/2 seers",
        "吊られそうなら/追放されそうなとき/吊られそうになったら/when about to be exiled",
        "仲間が死んだら/相方が吊られたら/if my ally is dead",
        "犠牲者が出なかったら/平和だったら/誰も死ななかったら/after a peaceful night",
        "名乗ったら/CO済みなら/名乗った後/having claimed",
        "初日に黒を出されたら/1日目、人狼と言われたら/day 1 and called a wolf",
    ] {
        let meanings: Vec<_> =
            wordings.split('/').map(|typed| (conditions.expression(typed), typed)).collect();
        assert!(meanings.iter().all(|(it, _)| it.is_some() && *it == meanings[0].0), "{meanings:?}");
    }
    for other in [
        "黒を出したら",
        "疑われていないとき",
        "初日の後",
        "ミナが疑われたら",
        "占い師が疑われたら",
        "if nobody talks",
    ] {
        assert_eq!(conditions.expression(other), None, "{other}");
    }
}

#[test]
fn every_built_in_condition_holds_in_some_scenes_and_not_in_others() {
    let defined: serde_yaml::Mapping = serde_yaml::from_str(Werewolf.vocabulary().conditions).unwrap();
    let names = defined["conditions"].as_mapping().unwrap().keys().map(|name| name.as_str().unwrap());
    for name in names {
        let name = name.replace(
            'N',
            if name.starts_with("N人") {
                "12"
            } else if name.starts_with("残りN人") {
                "5"
            } else {
                "2"
            },
        );
        let with_it = strategy(&format!("{name}: 合図"));
        let request = cases::scene_when(&with_it, &name, Wanted::default()).unwrap();
        let says = |tool: &str, call| {
            sent(&with_it, tool, call)[1].contains(&format!("優先してください。\n- {name}: 合図"))
        };
        assert!(says(&request.tool, (*request.arguments).clone()), "{name}");
        let staged = (0..200).filter_map(|seed| {
            let tool = ["speak", "attack"][seed % 2];
            let day = 1 + seed as u32 % 5;
            let players = [9, 13, 13][seed % 3];
            let staging = Staging { role: Role::Werewolf, day, players, ..Staging::new(tool, Lang::Ja) };
            Some((tool, crate::werewolf::improvised::arguments(&staging, seed as u64)?))
        });
        let mut staged = staged.chain([("speak", scene(Role::Seer, 3, 9))]);
        assert!(staged.any(|(tool, call)| !says(tool, call)), "{name} always holds");
    }
}

#[test]
fn conditions_nest_in_any_order_and_an_author_can_add_more() {
    let nested = strategy(
        "条件:\n  中盤: 日 >= 2 and 生存者数 > 5\n  大きい村: 13人\n2日目:\n  方針: 甲\n  人狼陣営:\n    発言:\n      大きい村: 乙\n\
         投票のとき:\n  中盤: 丙 {{ 人数 }}\n村人陣営:\n  投票: 丁\n村人:\n  投票: 戊",
    );
    let texts_sent = |tool, role, day, players| {
        sent(&nested, tool, scene(role, day, players))[1]
            .matches(|c| "甲乙丙丁戊".contains(c))
            .collect::<String>()
    };
    assert_eq!(texts_sent("speak", Role::Possessed, 2, 13), "甲乙");
    assert_eq!(texts_sent("speak", Role::Possessed, 2, 9), "甲");
    assert_eq!(texts_sent("vote", Role::Seer, 2, 13), "丁甲丙");
    assert_eq!(texts_sent("vote", Role::Villager, 1, 9), "戊");
}

#[test]
fn text_replaces_what_is_inherited_and_a_condition_only_its_own() {
    let possessed = |text| sent(&strategy(text), "speak", scene(Role::Possessed, 2, 9)).concat();
    let policy = "偽の結果は一晩に一つ";
    let case = "人狼に当たらずに済む";
    for (text, keeps) in [
        ("狂人: 潜る", [false, false]),
        ("狂人: null", [false, false]),
        ("狂人: {追加: 潜る}", [true, true]),
        ("狂人: {2日目から: 潜る}", [true, false]),
        ("狂人: {2日目以降: null}", [true, false]),
        ("方針: 潜る\nlayout: {user: '{{ history }}{{ prompt }}'}", [true, true]),
    ] {
        let all = possessed(format!("extends: simple\n{text}").leak());
        assert_eq!([all.contains(policy), all.contains(case)], keeps, "{text}");
    }
}

#[test]
fn what_an_override_drops_is_told_at_its_line() {
    for (text, line, told) in [
        ("extends: hybrid\n投票: 怪しい人", 2, "{{ board }}, {{ best_vote }}"),
        ("extends: hybrid\n狩人:\n  方針: 潜る\n  護衛: 占い師を守る", 4, "{{ best_guard }}"),
        ("発言: 関西弁で150文字以内\n人狼: {発言: 静かに}", 2, "関西弁で150文字以内"),
        ("extends: random\n投票: {追加: 甲}", 2, "never sent"),
        (
            "extends: two-stage\n発言: {think: a, prompt: b, remember_days: 1}\n投票: {think: a, prompt: b, remember_days: 1}",
            1,
            "replaces everything",
        ),
        ("発言: '{% if players == 13 %}a{% endif %}'", 1, "`players | length`"),
        ("発言: '{% if claims.占い師 >= 2 %}a{% endif %}'", 1, "selectattr(\"role\", \"eq\", \"占い師\")"),
    ] {
        let all = warnings(text);
        assert!(
            all.len() == 1 && all[0].0 == line && all[0].1.contains(told) && loaded(text).0.is_some(),
            "{text}: {all:?}"
        );
    }
    for quiet in
        ["投票: {置き換え: 甲}", "投票: '{{ 盤面 }}{{ 投票候補 }}'", "人狼: {発言: {追加: 甲}}", "人狼: 甲"]
    {
        assert_eq!(warnings(&format!("extends: hybrid\n{quiet}")), [], "{quiet}");
    }
}

#[test]
fn a_slip_is_refused_with_its_cure() {
    for (text, cure) in [
        ("人狼:\n  初目: 甲", "`初日`"),
        ("人狼:\n  黒を出さたら: 甲", "`黒を出されたら`"),
        ("占い氏が2人出たら: 甲", "`占い師が2人出たら`"),
        ("人狼:\n  追可: 甲", "`追加`"),
        ("人狼陳営: 甲", "`人狼陣営`"),
        ("人狼:\n  名前: 甲", "top level"),
        ("初日:\n  reply: 甲", "Only text"),
        ("初日: 甲\n1日目: 乙", "given twice"),
        ("条件:\n  終盤: 生在者数 < 5", "`生存者数`"),
        ("発言: '{{ 生存数 }}'", "`生存者数`"),
        ("発言: '{{ 日数 }}'", "`日`"),
        ("extends: hybird", "`hybrid`?"),
        ("発言: '{{ availableTarget }}'", "`targets`?"),
        ("発言: '{{ zzz }}'", "include day, board"),
        ("人狼: '{{ me.name }}'", "Write `me`"),
        ("人狼: '{{ 生存者.length }}'", "Write `生存者 | length`"),
    ] {
        let (strategy, problems) = loaded(text);
        assert!(
            strategy.is_none() && problems.iter().any(|it| it.message.contains(cure)),
            "{text}: {problems:?}"
        );
    }
}

#[test]
fn prose_that_only_opens_like_a_condition_stays_prose() {
    assert!(prompt("人狼:\n  初日：様子を見る。\n  仲間はかばわない。").0.contains("初日：様子を見る。"));
}

#[test]
fn check_renders_a_case_where_it_holds_and_says_when_none_can() {
    let text = "狩人:\n  護衛に成功したら: \"{{ guards[9].name }}\"\n  仲間が死んだら: 甲\n  飽きたら: 乙";
    let (checks, failures) = cases::check(&strategy(text));
    assert!(failures.len() == 1 && failures[0].message.starts_with("typed.yaml:2:"), "{failures:?}");
    let found: Vec<_> = checks.iter().map(|it| (it.line, it.decided.len(), it.can_hold)).collect();
    assert_eq!(found, [(2, 1, true), (3, 1, false), (4, 0, true)]);
}

#[test]
fn cases_that_hold_together_are_listed_with_the_one_that_prevails_last() {
    let text = "extends: simple
狂人:
  初日に名乗る前: 二つ重ねた。
  発言: {9人: 場面の下。}
  9人: 役職の下。
  昼: 役職の下で後。
人狼陣営: {9人: 陣営の下。}
9人: 全員。
";
    let mut call = scene(Role::Possessed, 1, 9);
    call["commonState"]["talks"] = json!([]);
    let [_, user] = sent(&strategy(text), "speak", call);
    let order = [
        "人間の判定を出す",
        "全員。",
        "陣営の下。",
        "役職の下。",
        "役職の下で後。",
        "場面の下。",
        "二つ重ねた。",
        "下に書いてあるものを優先",
    ];
    assert!(order.map(|part| user.find(part).expect(part)).is_sorted(), "{user}");
    assert!(
        !sent(&strategy("9人: 一つだけ。"), "speak", scene(Role::Seer, 1, 9))[1].contains("下に書いてある")
    );
}

#[test]
#[rustfmt::skip]
fn players_shorthand_for_claims_and_peace_is_decided() {
    let conditions = Conditions::new(&Werewolf.vocabulary());
    let cases: &[(&str, &[&str])] = &[
        ("this_turn.medium_claims == 2", &["霊能が2COなら", "霊媒２ＣＯのとき", "霊2CO", "霊能者が2COしたら", "2CO霊能なら", "if two medium COs"]),
        ("this_turn.seer_claims == 3", &["占いが3CO", "占い3COの場合", "占い師が3人COしていたら", "占3CO"]),
        ("this_turn.seer_claims >= 2", &["占いが2CO以上なら", "占い師が複数出たら"]),
        ("this_turn.bodyguard_claims == 2", &["狩人が2COなら"]),
        ("(this_turn.seer_claims == 2) and (this_turn.medium_claims == 1)", &["占い2CO霊能1COなら"]),
        ("this_turn.no_victim", &[
            "平和な夜の翌日", "平和な夜の翌朝は", "平和の次の日", "犠牲者が出なかった翌日", "犠牲者のない夜の翌日", "GJの翌日", "平和な夜のあと",
            "昨夜が平和だったら", "on the day after a peaceful night",
        ]),
        ("this_turn.guard_worked", &["護衛成功の翌日", "護衛に成功した次の日は"]),
    ];
    for (expression, wordings) in cases {
        for wording in *wordings {
            assert_eq!(conditions.expression(wording).as_deref(), Some(*expression), "{wording}");
        }
    }
}
