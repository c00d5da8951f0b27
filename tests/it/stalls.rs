//! No template, call, connection or signal takes the player down. How soon it answers is in the soak benchmark.

use std::time::Duration;

use futures::future::join_all;
use serde_json::json;
use tokio::io::AsyncWriteExt;

use crate::support::*;

async fn check(template: &str) -> Output {
    Folder::new()
        .write("strategy.yaml", format!("extends: random\nspeak:\n  reply: |\n    a\n    {template}\n"))
        .run(&["check"])
        .await
}

#[tokio::test]
async fn a_template_that_would_overflow_the_stack_is_an_error_at_its_line() {
    let chain = |link: &str| link.repeat(30_000);
    let templates = [
        "{% set ns = namespace() %}{% set ns.me = ns %}{{ ns }}".to_owned(),
        "{% set a = namespace() %}{% set b = namespace(a=[{'k': a}]) %}{% set a.b = b %}{{ a == b }}".to_owned(),
        "{% set ns = namespace(x=1) %}{% for _ in range(99999) %}{% set ns.x = [ns.x] %}{% endfor %}{{ ns.x }}".to_owned(),
        format!("{{% set a = 1 %}}{}{{{{ a }}}}", "{% set a = [[[[[[[[a]]]]]]]] %}".repeat(20)),
        format!("{{% if day == 0 %}}{}{{% endif %}}", "{% elif day == 9 %}".repeat(3000)),
        format!("{{{{ 1{} }}}}", chain(" + 1")),
        format!("{{{{ {}day }}}}", chain("not ")),
        format!("{{{{ me{} }}}}", chain("|trim")),
        format!("{{{{ input{} }}}}", chain("[0]")),
    ];
    for template in templates {
        let output = check(&template).await;
        assert!(
            !output.is_success && output.all().contains("strategy.yaml:5:"),
            "{:.80}: {:.300}",
            template,
            output.all()
        );
    }
}

#[tokio::test]
async fn long_but_sound_templates_still_render() {
    let templates = [
        format!("{{% if day == 0 %}}{}{{% else %}}b{{% endif %}}", "{% elif day == 9 %}".repeat(900)),
        format!("{{{{ [{}'b']|last }}}}", "1 + 1, ".repeat(2000)),
        "{% set inner = namespace(x='b') %}{% set ns = namespace() %}{%- set ns.inner = inner -%}{{ ns.inner.x }}".to_owned(),
        "{% set x, y = 1, 'b' %}{% set z = input.absent %}{{ y if z is undefined }}".to_owned(),
        "{% set ns = namespace(l=['b']) %}{% for _ in range(50000) %}{% set ns.l = ns.l[0:] %}{% endfor %}{{ ns.l }}".to_owned(),
    ];
    for template in templates {
        let folder = Folder::new();
        let output = folder
            .write("strategy.yaml", format!("speak:\n  reply: |\n    a{template}\n"))
            .run(&["try"])
            .await;
        assert_eq!(output.stdout, "ab\n", "{:.80}: {}", template, output.stderr);
    }
}

#[tokio::test]
async fn snippets_share_one_budget_and_the_fallback_has_its_own() {
    let endpoint = Endpoint::saying(&["はい。"]).await;
    let folder = Folder::playing(
        &format!("{ENDLESS_VARS}speak: {{prompt: '{{{{ vars.a }}}}', fallback: 予備です。}}"),
        &endpoint,
    );
    assert_eq!(folder.serve(&[]).await.call("speak", &call("村人", 1)).await, "予備です。");
    let cause = folder.records()[0]["cause"].to_string();
    assert!(cause.contains("strategy.yaml:") && cause.contains("works too long"), "{cause}");
    assert!(folder.run(&["check"]).await.all().contains("works too long"));
}

#[tokio::test]
async fn a_call_with_a_day_for_each_talk_is_answered_by_the_model() {
    let endpoint = Endpoint::saying(&["リン"]).await;
    let mut arguments = call("村人", 1);
    arguments["commonState"]["talks"] =
        (1..=5000).map(|day| json!({"day": day, "speaker": "ミナ", "text": "はい"})).collect();
    assert_eq!(Folder::playing("name: x", &endpoint).serve(&[]).await.call("vote", &arguments).await, "リン");
    assert!(endpoint.last_prompt().contains("## 5000日目\nミナ: \"はい\""));
}

#[cfg(unix)]
#[tokio::test]
async fn idle_and_half_sent_connections_make_way_for_a_call() {
    let endpoint = Endpoint::saying(&["リン"]).await;
    let folder = Folder::playing("name: x", &endpoint);
    let server = folder.serve_within("-n 64").await;
    let mut strangers = Vec::new();
    for start in [
        "",
        "POST /mcp HT",
        "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        "GET /sse HTTP/1.1\r\n\r\n",
    ] {
        for _ in 0..70 {
            let mut stream = server.connect().await;
            let _ = stream.write_all(start.as_bytes()).await;
            strangers.push(stream);
        }
        let request =
            http().post(format!("{}/mcp", server.url)).json(&tool_call(1, "vote", &call("村人", 1)));
        let answer = request.timeout(Duration::from_secs(20)).send().await.unwrap().text().await.unwrap();
        assert!(answer.contains("リン"), "{start}: {answer}");
    }
    assert_eq!(folder.records().len(), 4);
}

#[cfg(unix)]
#[tokio::test]
async fn more_calls_than_descriptors_are_all_answered_and_recorded() {
    let endpoint = Endpoint::silent().await;
    let folder = Folder::playing("deadline: 2\nvote: {fallback: リン}", &endpoint);
    let (server, arguments) = (folder.serve_within("-n 128").await, call("村人", 1));
    join_all((0..66).map(|_| server.call("vote", &arguments))).await;
    assert_eq!(folder.records().len(), 66);
}

#[cfg(unix)]
#[tokio::test]
async fn a_hangup_and_a_limit_on_file_size_lose_nothing() {
    let endpoint = Endpoint::silent().await;
    let folder = Folder::playing("deadline: 1\nspeak: {fallback: 予備です。}", &endpoint);
    let (server, arguments) = (folder.serve_within("-f 40").await, call("村人", 1));
    let hang_up = async {
        endpoint.is_asked(1).await;
        server.signal("HUP");
    };
    let (answers, ()) = tokio::join!(join_all((0..12).map(|_| server.call("speak", &arguments))), hang_up);
    assert_eq!(answers, ["予備です。"; 12]);
    server.prints("Play goes on", 1).await;
    assert_eq!(folder.records().len(), 12);
}
