//! The lines about the game master's calls.

use itertools::Itertools;

use super::line::{CheckLine, CheckSubject};
use crate::lab::drill::Contender;
use crate::lab::reading;
use crate::lang;
use crate::records::{Feed, view_at};
use crate::werewolf::role::Role;

pub fn lines(Contender { player, setup, .. }: &Contender) -> Vec<CheckLine> {
    let strategy = &setup.strategy;
    let records = reading::last_games(Feed::new(player.folder()).read_as(strategy));
    let Some(verdict) = reading::of_games(strategy, &records) else {
        return vec![CheckSubject::Reading.fails(
            tr!(
                "No game master has called, so it is not known whether its calls can be read.",
                "ゲームマスターからの呼び出しがまだないため、読み取れるかどうか分かりません。"
            ),
            tr!("Register the URL, and play a trial game.", "URL を登録して、試しに1試合してください。"),
        )];
    };
    if !verdict.is_whole {
        let text = format!("{} {}", verdict.headline, verdict.faults.first().map_or("", String::as_str));
        let cure = tr!(
            "Have an exact reader written: in the studio, or with `jinro adapt`.",
            "スタジオの「正確な読み取りを作る」か、jinro adapt を実行してください。"
        );
        return vec![CheckSubject::Reading.fails(text, cure)];
    }
    let played = records.iter().filter_map(|record| view_at(record, Some(strategy)).role).collect_vec();
    let (seen, unseen): (Vec<_>, Vec<_>) = Role::ALL.into_iter().partition(|role| played.contains(role));
    let names = |roles: &[Role]| roles.iter().map(|role| role.name(lang::current())).join(&tr!(", ", "、"));
    let mut lines = vec![CheckSubject::Reading.holds(tr!(
        "The latest calls were read whole, in these roles: {}.",
        "最近の呼び出しは、次の役職で最後まで読めています: {}",
        names(&seen)
    ))];
    if !unseen.is_empty() {
        lines.push(CheckSubject::Roles.advice(
            tr!(
                "Not yet seen, so not known to be read: {}.",
                "次の役職はまだ記録になく、読めるかどうか分かりません: {}",
                names(&unseen)
            ),
            tr!(
                "Play more trial games, and check again.",
                "もう何試合かしてから、もう一度確かめてください。"
            ),
        ));
    }
    lines
}
