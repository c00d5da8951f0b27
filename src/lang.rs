//! The language of messages to the user. Each message stands in both languages where it is used.

use std::cell::Cell;

use parking_lot::RwLock;

/// A message in English and in Japanese, with `format!`'s placeholders. Gives a `String`.
macro_rules! tr {
    ($en:literal, $ja:literal $(, $($args:tt)*)?) => {
        match $crate::lang::current() {
            $crate::lang::Lang::En => format!($en $(, $($args)*)?),
            $crate::lang::Lang::Ja => format!($ja $(, $($args)*)?),
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    En,
    Ja,
}

impl Lang {
    /// Reads a language tag or a locale, such as `ja`, `en-GB` or `ja_JP.UTF-8`.
    pub fn parse(tag: &str) -> Lang {
        let tag = tag.trim().to_lowercase();
        if ["ja", "jp", "日本"].iter().any(|start| tag.starts_with(start)) { Lang::Ja } else { Lang::En }
    }

    pub fn code(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Ja => "ja",
        }
    }
}

static CHOSEN: RwLock<Lang> = RwLock::new(Lang::En);

thread_local! {
    static OVERRIDE: Cell<Option<Lang>> = const { Cell::new(None) };
}

/// Sets the language for the process: the `JINRO_LANG` setting, else the locale.
pub fn choose(setting: Option<&str>) {
    *CHOSEN.write() = setting.map_or_else(from_locale, Lang::parse);
}

fn from_locale() -> Lang {
    sys_locale::get_locale().map_or(Lang::En, |locale| Lang::parse(&locale))
}

pub fn current() -> Lang {
    OVERRIDE.get().unwrap_or_else(|| *CHOSEN.read())
}

/// Runs `work` with its messages in `lang`, for a reader whose language is not the terminal's.
pub fn with<T>(lang: Lang, work: impl FnOnce() -> T) -> T {
    let before = OVERRIDE.replace(Some(lang));
    let result = work();
    OVERRIDE.set(before);
    result
}
