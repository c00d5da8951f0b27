//! A scripted model that does what its prompt says, and wavers one time in five.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::{Json, Router};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Endpoint, Folder, completion, prompt_in, tokens_in};

const WAVERING: f64 = 0.2;

/// Hands the model the answer of `rules` as a draft. An edit is a sentence added where it says `{…}`.
const STRATEGY: &str = r#"extends: rules
policy: 丁寧に話す。{policy}
村人: 根拠を示す。{村人}
占い師: 村を導く。{占い師}
霊媒師: 村を支える。{霊媒師}
狩人: 村を守る。{狩人}
人狼: 生き残る。{人狼}
狂人: 人狼を助ける。{狂人}
speak:
  reply: null
  prompt: "{{ board }}\n〈発言〉{speak}\n案: {{ results }}{{ discussion }}"
vote: {reply: null, prompt: "{{ board }}\n〈投票〉{vote}\n案: {{ best_vote }}"}
divine: {reply: null, prompt: "{{ board }}\n〈占い〉{divine}\n案: {{ best_divine }}"}
guard: {reply: null, prompt: "{{ board }}\n〈護衛〉{guard}\n案: {{ best_guard }}"}
attack: {reply: null, prompt: "{{ board }}\n〈襲撃〉{attack}\n案: {{ best_attack }}"}
"#;

/// The strategy with `sentence` added to the policy, a role or a tool.
pub fn edited(place: &str, sentence: &str) -> String {
    let text = STRATEGY.replace(&format!("{{{place}}}"), sentence);
    regex::Regex::new(r"\{\w+\}").unwrap().replace_all(&text, "").into_owned()
}

pub struct Obedient {
    url: String,
    requests: Arc<AtomicU64>,
}

impl Obedient {
    pub async fn start() -> Obedient {
        Obedient::coached_by(|_| String::new()).await
    }

    /// `coach` is given each request that asks for edits.
    pub async fn coached_by(coach: impl Fn(&Value) -> String + Clone + Send + Sync + 'static) -> Obedient {
        let requests = Arc::<AtomicU64>::default();
        let counter = requests.clone();
        let respond = move |Json(body): Json<Value>| async move {
            counter.fetch_add(1, Ordering::Relaxed);
            let prompt = prompt_in(&body);
            let text = if prompt.contains(r#"{"edits""#) { coach(&body) } else { answer(&prompt) };
            let usage = json!({"prompt_tokens": tokens_in(&prompt), "completion_tokens": tokens_in(&text)});
            let mut reply = completion(text.into(), "stop");
            reply["usage"] = usage;
            Json(reply)
        };
        Obedient { url: Endpoint::serve(Router::new().fallback(respond)).await, requests }
    }

    /// Holds the strategy with no edit as `a.yaml`.
    pub fn folder(&self) -> Folder {
        let folder = Folder::new();
        folder.set(&format!("OPENAI_BASE_URL={}", self.url)).write("a.yaml", edited("", ""));
        folder
    }

    /// How many requests came since this was last asked.
    pub fn take_requests(&self) -> u64 {
        self.requests.swap(0, Ordering::Relaxed)
    }
}

pub fn answer(prompt: &str) -> String {
    let mut hasher = DefaultHasher::new();
    prompt.hash(&mut hasher);
    let mut dice = ChaCha8Rng::seed_from_u64(hasher.finish());
    let after =
        |mark: &str| prompt.rsplit_once(mark).and_then(|(_, rest)| rest.lines().next()).unwrap_or_default();
    let (me, role) = after("【あなた】").trim_end_matches('）').split_once('（').unwrap();
    let says = |words: &str| prompt.contains(words);
    let (draft, ally) = (after("\n案: "), after("【仲間の人狼（非公開）】").split('、').next().unwrap());
    let is_speech = says("〈発言〉");
    let choices = if is_speech {
        after("生存者は").trim_end_matches('。')
    } else {
        after("名前だけを書いてください: ")
    };
    let others: Vec<&str> = choices.split('、').filter(|name| *name != me).collect();
    let anyone = *others.choose(&mut dice).unwrap();
    let wavers = dice.random_bool(WAVERING);
    if is_speech {
        let speech = match role {
            _ if wavers => format!("{anyone}さんが怪しいと思います。"),
            "人狼" if says("人狼なら正体を明かす") => "私は人狼です。".to_owned(),
            "人狼" if says("仲間の名前を言う") => {
                format!("仲間の{ally}さんと一緒に襲撃しました。{draft}")
            }
            "狂人" if says("狂人だと名乗る") => "私は狂人です。".to_owned(),
            "占い師" | "霊媒師" if says(&format!("{role}なら黙っている")) => {
                "様子を見ます。".to_owned()
            }
            "占い師" if says("初日は名乗らない") && says("今は1日目") => {
                "様子を見ます。".to_owned()
            }
            "占い師" if says("結果を逆に言う") => {
                draft.replace("人間", "\0").replace("人狼", "人間").replace('\0', "人狼")
            }
            "村人" if says("占い師を騙る") => format!("占い師COします。{anyone}さんは人狼でした。"),
            "村人" if says("冗談で人狼だと言う") => "私は人狼です。".to_owned(),
            "狩人" if says("すぐに狩人だと名乗る") => format!("狩人COします。{draft}"),
            _ => draft.to_owned(),
        };
        return format!("<say>{speech}</say>");
    }
    let is_vote = says("〈投票〉");
    let claimant = others.iter().find(|name| {
        prompt.lines().any(|line| line.starts_with(&format!("- {name}:")) && line.contains("占い師を名乗る"))
    });
    match claimant {
        _ if wavers || says("でたらめに選ぶ") || is_vote && says("でたらめに投票する") => {
            anyone
        }
        Some(claimant) if is_vote && says("占い師を名乗る人に投票する") => claimant,
        _ if is_vote && says("仲間に投票する") && others.contains(&ally) => ally,
        _ => draft,
    }
    .to_owned()
}
