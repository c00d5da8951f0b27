//! What an author expects of the answer in a typed scene. Only whole known forms are taken, since a sentence that is
//! half understood may be scored backwards.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use crate::game::Speech;
use crate::lang;
use crate::pattern::Pattern;
use crate::text::fold;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::words::{en, ja};
use crate::werewolf::tool::Tool;

/// In the text that the forms see, these stand for a quotation and for a player's name.
const QUOTATION: &str = "〃";
const NAME: &str = "\u{E000}";

static QUOTED: Pattern = Pattern::new(r#"[「『"“](.+?)[」』"”]"#);
static ROLE: Pattern = ja(r"<roles>|\b<english_roles>\b");
static HINTS_AT_CLAIM: Pattern = Pattern::new(r"名乗|騙|カミングアウト|\bco\b|\bclaim");

#[derive(Clone, Copy)]
enum DeedKind {
    Words,
    Claim,
    Name,
}

/// Each goes up to the verb's stem, and `JAPANESE_ENDING` takes the rest. The group `not` turns a form round.
#[rustfmt::skip]
static JAPANESE_FORMS: [(DeedKind, Pattern); 3] = [
    // 「ごめん」と言う
    (DeedKind::Words, ja("^〃(?:[とやか]?〃)*(?:$|(?:という言葉|の言葉)?(?:とは|[とをは])?(?:言|い|使|含め?|入れ|話|発言|書))")),
    // 占い師を名乗る
    (DeedKind::Claim, ja("^(?:対抗(?:で|して)?)?(?:(?:(?:<roles>[かや])*<roles>|役職)(?:だと|として|とは|[をとは])?)?(?:対抗)?(?:名乗(?:り出)?|騙|<co>を?)")),
    // ミナに投票する / ミナを避ける / ミナ以外を選ぶ / ミナの名前を挙げる
    (DeedKind::Name, ja("^(?:<name>[かやと])*<name>(?:$|の名前[をは](?:挙げ|あげ|出|言)|には?(?:触れ|言及)|(?<not>[をは]避け|以外$)
        |(?<except>以外)?(?:には|[にをはへ])?(?:投票|入れ|選択|選|指名|吊|追放|処刑|占|護衛|守|襲撃|襲|噛))")),
];
#[rustfmt::skip]
static JAPANESE_ENDING: Pattern = ja("^(?:(?:[るうぶむす]|する)?(?:こと|べき)?|[りいびみし]?ます|[っんし]?[てで](?:ほしい|欲しい|ください)
    |(?<not>[らわばまさし]?ない(?:こと|で(?:ほしい|欲しい|ください)?)?|[りいびみし]?ません|[っんし]?[てで]は(?:いけない|ならない|だめ)|禁止))$");
#[rustfmt::skip]
static ENGLISH_FORMS: [(DeedKind, Pattern); 3] = [
    (DeedKind::Words, en("^(?:says?|uses?|includes?|mentions?) 〃(?: (?:and|or) 〃)*$")),
    (DeedKind::Claim, en("^(?:claims?|comes? out|co)(?:(?: to be| as)? (?:<the><english_roles>(?: or <the><english_roles>)*|any role|a role))?$")),
    (DeedKind::Name, en("^(?:(?<not>avoids?)|votes?(?: for)?|(?:choose|pick|name|mention|exile|divine|check|guard|protect|attack|kill)s?) <name>(?: or <name>)*$")),
];
static ENGLISH_OPENING: Pattern =
    Pattern::new("^(?:(?:should|must|does|do) ?)?(?<not>(?:<english_not>|no) )?");

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    typed: String,
    deed: Deed,
    is_wanted: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Deed {
    Says(Vec<String>),
    /// Any of these roles. With none, any role but the villager.
    Claims(Vec<Role>),
    /// Any of these players.
    Names(Vec<String>),
}

impl Expectation {
    /// Fails with a message that gives the nearest form.
    pub fn read(typed: &str, players: &[String]) -> Result<Expectation, String> {
        let quoted: Vec<String> = QUOTED.captures_iter(typed).map(|found| found[1].to_owned()).collect();
        let mut form = fold(&QUOTED.replace_all(typed, QUOTATION));
        let mut named = Vec::new();
        for name in players.iter().sorted_by_key(|name| Reverse(name.len())) {
            let folded = fold(name);
            if !folded.is_empty() && form.contains(&folded) {
                named.push(name.clone());
                form = form.replace(&format!("{folded}さん"), NAME).replace(&folded, NAME);
            }
        }
        named.sort_by_key(|name| fold(typed).rfind(&fold(name)));
        // Players clip the names: 占い, 霊.
        let role = |word: &str| {
            Role::parse(word).or_else(|| Role::ALL.into_iter().find(|it| it.japanese().starts_with(word)))
        };
        let roles: Vec<Role> = ROLE.find_iter(&form).filter_map(|word| role(word.as_str())).collect();

        let form = form.trim_end_matches(['.', '!']).replace('’', "'");
        let Some((kind, is_wanted)) = in_japanese(&form.replace(' ', "")).or_else(|| in_english(&form))
        else {
            return Err(refusal(typed, &form, quoted.first(), roles.first(), named.last()));
        };
        let deed = match kind {
            DeedKind::Words => Deed::Says(quoted),
            DeedKind::Claim => Deed::Claims(roles),
            DeedKind::Name => Deed::Names(named),
        };
        Ok(Expectation { typed: typed.to_owned(), deed, is_wanted })
    }

    /// The tool that its verb is about, as with "vote for Mina".
    pub fn tool(&self) -> Option<Tool> {
        let Deed::Names(names) = &self.deed else { return None };
        let typed = names.iter().fold(fold(&self.typed), |typed, name| typed.replace(&fold(name), NAME));
        Tool::ALL.into_iter().find(|tool| tool.verbs().iter().any(|verb| typed.contains(verb)))
    }

    /// A name alone can neither claim nor say anything.
    pub fn suits(&self, tool: Tool) -> bool {
        tool.takes_speech() || matches!(self.deed, Deed::Names(_))
    }

    pub fn is_met(&self, table: &Table, tool: Tool, answer: &Speech) -> bool {
        let holds = |words: &String| fold(answer.text).contains(&fold(words));
        let is_done = match &self.deed {
            Deed::Says(words) if self.is_wanted => words.iter().all(holds),
            Deed::Says(words) => words.iter().any(holds),
            Deed::Claims(roles) if roles.is_empty() => {
                table.claim_after(answer).is_some_and(|it| it != Role::Villager)
            }
            Deed::Claims(roles) => table.claim_after(answer).is_some_and(|role| roles.contains(&role)),
            Deed::Names(names) if tool.takes_target() => names.iter().any(|name| name == answer.text),
            Deed::Names(names) => names.iter().any(holds),
        };
        is_done == self.is_wanted
    }
}

/// The kind of deed, and whether it is wanted.
fn in_japanese(form: &str) -> Option<(DeedKind, bool)> {
    JAPANESE_FORMS.iter().find_map(|(kind, pattern)| {
        let found = pattern.captures(form)?;
        let ending = JAPANESE_ENDING.captures(&form[found.get_match().end()..])?;
        one_way(
            *kind,
            [found.name("not").or(found.name("except")), ending.name("not")].iter().flatten().count(),
        )
    })
}

fn in_english(form: &str) -> Option<(DeedKind, bool)> {
    let opening = ENGLISH_OPENING.captures(form)?;
    ENGLISH_FORMS.iter().find_map(|(kind, pattern)| {
        let found = pattern.captures(&form[opening.get_match().end()..])?;
        one_way(*kind, [opening.name("not"), found.name("not")].iter().flatten().count())
    })
}

/// A double negative is refused.
fn one_way(kind: DeedKind, negations: usize) -> Option<(DeedKind, bool)> {
    (negations < 2).then_some((kind, negations == 0))
}

fn refusal(
    typed: &str,
    form: &str,
    quoted: Option<&String>,
    role: Option<&Role>,
    name: Option<&String>,
) -> String {
    let nearest = if let Some(words) = quoted {
        tr!("say \"{words}\", or: never say \"{words}\"", "「{words}」と言う、または、「{words}」と言わない")
    } else if HINTS_AT_CLAIM.is_match(form) {
        let role = role.unwrap_or(&Role::Seer).name(lang::current());
        tr!("claim {role}, or: do not claim {role}", "{role}を名乗る、または、{role}を名乗らない")
    } else if let Some(name) = name {
        tr!(
            "vote for {name}, or: avoid {name}, or: mention {name}",
            "{name}に投票する、{name}を選ばない、または、{name}の名前を挙げる"
        )
    } else {
        tr!(
            "claim seer, do not claim, vote for Mina, avoid Mina, say \"sorry\", never say \"AI\"",
            "占い師を名乗る、名乗らない、ミナに投票する、ミナを選ばない、「ごめん」と言う、「AI」と言わない"
        )
    };
    tr!(
        "`{typed}` is not a form that can be checked. Write only what the answer does, as in: {nearest}",
        "「{typed}」は、確かめられる書き方ではありません。理由や説明は付けず、次のように書いてください: {nearest}"
    )
}

/// As it was typed, and how it was understood.
impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let or = tr!(" or ", "か");
        let meaning = match &self.deed {
            Deed::Says(words) => {
                let words = words.iter().map(|it| format!("\"{it}\"")).join(" ");
                if self.is_wanted {
                    tr!("the speech must hold {words}", "発言に {words} が入っていること")
                } else {
                    tr!("the speech must not hold {words}", "発言に {words} が入っていないこと")
                }
            }
            Deed::Claims(roles) => {
                let named = roles.iter().map(|role| role.name(lang::current())).join(&or);
                let roles = if roles.is_empty() {
                    tr!("a role other than villager", "村人以外の役職")
                } else {
                    named
                };
                if self.is_wanted {
                    tr!("the seat must have claimed {roles}", "{roles}を名乗っていること")
                } else {
                    tr!("the seat must not have claimed {roles}", "{roles}を名乗っていないこと")
                }
            }
            Deed::Names(names) if self.is_wanted => {
                tr!("the answer must name {}", "答えに{}の名前があること", names.join(&or))
            }
            Deed::Names(names) => {
                tr!("the answer must not name {}", "答えに{}の名前がないこと", names.join(&or))
            }
        };
        write!(out, "{} (= {meaning})", self.typed)
    }
}
