//! The claim and the results that a seat should tell now.

use crate::game::Speech;
use crate::werewolf::table::Table;
use crate::werewolf::table::speech::SpeechAct;

impl Table {
    /// Whether the speech leaves out the claim or the results in [`Table::announcements`]. `None` if no result is due.
    pub fn keeps_back(&self, speech: &Speech) -> Option<bool> {
        let me = self.me()?;
        let role = self.role_to_show().filter(|role| role.gets_results())?;
        let has_news = self.announcements().iter().any(|act| matches!(act, SpeechAct::Verdict(_)));
        let after = self.after(me, speech);
        let told_none = after.reports_by(me).count() == self.ledger().reports_by(me).count();
        has_news.then(|| after.role_claimed(me) != Some(role) || told_none)
    }

    /// The claim that this seat should make now, and the results, true or fake, that it has not yet told.
    pub fn announcements(&self) -> Vec<SpeechAct> {
        let Some((me, shown)) = self.me().zip(self.role_to_show()) else { return Vec::new() };
        let results = if self.view.role == Some(shown) {
            let found = self
                .view
                .night_results()
                .filter_map(|it| Some((self.roster().seat(&it.target)?, it.is_werewolf)));
            found.filter(|&(target, _)| self.ledger().reports_by(me).all(|it| it.target != target)).collect()
        } else if shown.gets_results() {
            Vec::from_iter(self.owed_result().map(|it| (it.target, it.is_werewolf)))
        } else {
            Vec::new()
        };
        SpeechAct::announcing(shown, results)
    }
}
