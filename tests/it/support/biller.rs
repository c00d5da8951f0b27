//! An endpoint that keeps its own bill, whatever it tells the client.

use std::sync::Arc;
use std::time::Duration;

use axum::response::IntoResponse;
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{Endpoint, Folder, completion, obedient, prompt_in, tokens_in};

/// For a million tokens.
const YEN_INPUT: f64 = 100.0;
const YEN_OUTPUT: f64 = 800.0;

#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// The reasoning before each answer.
    pub hidden_tokens: u64,
    pub report: Report,
    /// Its count of a prompt, against the usual one.
    pub prompt_percent: u64,
    pub keeps_to_the_cap: bool,
    /// Every request whose number this divides is billed and never answered.
    pub hangs_every: Option<usize>,
    pub delay: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Truly,
    /// Reasoning shows only in the total.
    InTheTotal,
    Zeros,
    /// No usage, with the reasoning in `reasoning_content`.
    ReasoningText,
    Nothing,
}

#[derive(Clone, Default)]
pub struct Bill {
    pub input: u64,
    pub output: u64,
    /// Of each request, in order.
    pub prompts: Vec<String>,
}

pub struct Biller {
    url: String,
    bill: Arc<Mutex<Bill>>,
}

impl Default for Manner {
    fn default() -> Manner {
        Manner {
            hidden_tokens: 0,
            report: Report::Truly,
            prompt_percent: 100,
            keeps_to_the_cap: true,
            hangs_every: None,
            delay: Duration::ZERO,
        }
    }
}

impl Bill {
    pub fn tokens(&self) -> u64 {
        self.input + self.output
    }

    pub fn yen(&self) -> f64 {
        (self.input as f64 * YEN_INPUT + self.output as f64 * YEN_OUTPUT) / 1e6
    }
}

impl Biller {
    /// It answers as [`obedient`] does.
    pub async fn start(manner: Manner) -> Biller {
        let bill = Arc::<Mutex<Bill>>::default();
        let kept = bill.clone();
        let respond = move |Json(body): Json<Value>| async move {
            let prompt = prompt_in(&body);
            let (reply, input, output) = manner.reply(&body, &prompt);
            let number = {
                let mut bill = kept.lock();
                bill.input += input;
                bill.output += output;
                bill.prompts.push(prompt);
                bill.prompts.len()
            };
            if manner.hangs_every.is_some_and(|every| number % every == 0) {
                std::future::pending::<()>().await;
            }
            tokio::time::sleep(manner.delay).await;
            Json(reply).into_response()
        };
        Biller { url: Endpoint::serve(Router::new().fallback(respond)).await, bill }
    }

    /// With its prices, and two strategies that differ in every prompt: `a.yaml` and `b.yaml`.
    pub fn folder(&self) -> Folder {
        let folder = Folder::new();
        folder
            .set(&format!("OPENAI_BASE_URL={}", self.url))
            .set(&format!("JINRO_YEN_INPUT={YEN_INPUT}\nJINRO_YEN_OUTPUT={YEN_OUTPUT}"))
            .write("a.yaml", obedient::edited("", ""))
            .write("b.yaml", obedient::edited("policy", "落ち着いて話す。"));
        folder
    }

    pub fn requests(&self) -> usize {
        self.bill.lock().prompts.len()
    }

    /// The bill since this was last asked.
    pub fn take(&self) -> Bill {
        std::mem::take(&mut self.bill.lock())
    }
}

impl Manner {
    /// The reply, and the tokens that are billed for its prompt and for itself.
    fn reply(self, request: &Value, prompt: &str) -> (Value, u64, u64) {
        let text = if prompt.contains("【あなた】") { obedient::answer(prompt) } else { "2".to_owned() };
        let input = tokens_in(prompt) * self.prompt_percent / 100;
        let wanted = self.hidden_tokens + tokens_in(&text);
        let cap = request["max_tokens"].as_u64().filter(|_| self.keeps_to_the_cap);
        let output = wanted.min(cap.unwrap_or(u64::MAX));
        let hidden = self.hidden_tokens.min(output);
        let mut reply =
            if output < wanted { completion("".into(), "length") } else { completion(text.into(), "stop") };
        reply["usage"] = match self.report {
            Report::Truly => json!({"prompt_tokens": input, "completion_tokens": output}),
            Report::InTheTotal => {
                json!({"prompt_tokens": input, "completion_tokens": output - hidden, "total_tokens": input + output})
            }
            Report::Zeros => json!({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}),
            Report::ReasoningText | Report::Nothing => Value::Null,
        };
        if self.report == Report::ReasoningText {
            reply["choices"][0]["message"]["reasoning_content"] = "考".repeat(hidden as usize).into();
        }
        (reply, input, output)
    }
}
