//! The binary in a folder of its own, with none of this machine's settings.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::Endpoint;

/// Long enough for any machine. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(30);

pub const STUDIO_TOKEN: &str = "studio-token-0123456789";

pub struct Folder(tempfile::TempDir);

pub struct Output {
    pub is_success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with this `strategy.yaml`, and a `.env` that points at `endpoint`.
    pub fn playing(strategy: &str, endpoint: &Endpoint) -> Folder {
        let folder = Folder::new();
        folder.write("strategy.yaml", strategy).write(".env", format!("OPENAI_BASE_URL={}\n", endpoint.url));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Adds lines to `.env`.
    pub fn set(&self, lines: &str) -> &Folder {
        self.write(
            ".env",
            format!("{}{lines}\n", std::fs::read_to_string(self.path(".env")).unwrap_or_default()),
        )
    }

    /// Records games at a table of five in `games`, which are quick for a drill to draw scenes from.
    pub async fn with_games(self, count: u32) -> Folder {
        let games = count.to_string();
        assert!(
            self.run(&["tournament", "--players", "5", "--games", &games, "--log-dir", "games"])
                .await
                .is_success
        );
        self
    }

    pub fn with_studio(&self) -> &Folder {
        self.set(&format!("JINRO_STUDIO_TOKEN={STUDIO_TOKEN}"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jinro"));
        let kept = std::env::vars_os()
            .filter(|(name, _)| name.eq_ignore_ascii_case("PATH") || name.eq_ignore_ascii_case("SystemRoot"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env_clear()
            .envs(kept)
            .env("LANG", "en_US.UTF-8")
            .stdin(Stdio::null());
        command
    }

    pub async fn run(&self, args: &[&str]) -> Output {
        let output = tokio::process::Command::from(self.command(args)).output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            is_success: output.status.success(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// `jinro serve` on a free loopback port, with these further arguments.
    pub async fn serve(&self, args: &[&str]) -> Server {
        let listen: &[&str] = if args.contains(&"--listen") { &[] } else { &["--listen", "127.0.0.1:0"] };
        Server::start(self.command(&[&["serve"], listen, args].concat())).await
    }

    /// The same under a shell's `ulimit`, such as `-n 1024`.
    pub async fn serve_within(&self, ulimit: &str) -> Server {
        let jinro = self.command(&[]);
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("ulimit {ulimit} && exec \"$0\" serve --listen 127.0.0.1:0")])
            .arg(jinro.get_program());
        shell
            .current_dir(self.0.path())
            .env_clear()
            .envs(jinro.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Server::start(shell).await
    }

    /// Every record in `logs`, oldest first.
    pub fn records(&self) -> Vec<Value> {
        let files =
            std::fs::read_dir(self.path("logs")).into_iter().flatten().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")).collect();
        files.sort();
        let text: String = files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A running process that prints its URL. It is killed when dropped.
pub struct Server {
    pub child: Child,
    /// Such as `http://127.0.0.1:4321`.
    pub url: String,
    console: Arc<Mutex<String>>,
    client: reqwest::Client,
}

impl Server {
    pub async fn start(mut command: Command) -> Server {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, console) = (child.stderr.take().unwrap(), Arc::<Mutex<String>>::default());
        let printed = console.clone();
        std::thread::spawn(move || {
            BufReader::new(stderr)
                .lines()
                .map_while(Result::ok)
                .for_each(|line| *printed.lock() += &(line + "\n"))
        });
        let mut server = Server { child, url: String::new(), console, client: http() };
        let port = |line: &str| {
            if !line.contains("/mcp") && !line.contains("?token=") {
                return None;
            }
            let (_, after) = line.split_once("http://")?;
            after.split('/').next()?.rsplit(':').next()?.parse::<u16>().ok()
        };
        let found = eventually(|| server.console().lines().find_map(port)).await;
        server.url = format!(
            "http://127.0.0.1:{}",
            found.unwrap_or_else(|| panic!("no URL in: {}", server.console()))
        );
        server
    }

    pub fn console(&self) -> String {
        self.console.lock().clone()
    }

    /// Waits until the console has shown `text` this many times.
    pub async fn prints(&self, text: &str, times: usize) {
        let found = eventually(|| (self.console().matches(text).count() >= times).then_some(())).await;
        assert!(found.is_some(), "{text} is not {times} times in: {}", self.console());
    }

    pub async fn connect(&self) -> tokio::net::TcpStream {
        tokio::net::TcpStream::connect(&self.url["http://".len()..]).await.unwrap()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.child.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn post(&self, path: &str) -> reqwest::RequestBuilder {
        self.client
            .post(format!("{}{path}", self.url))
            .header("accept", "application/json, text/event-stream")
    }

    /// A route of the studio, for a server that was started with `STUDIO_TOKEN`.
    pub async fn studio(&self, path: &str) -> Value {
        self.get(path).bearer_auth(STUDIO_TOKEN).send().await.unwrap().json().await.unwrap()
    }

    /// Lets the calls in flight be answered and recorded.
    pub async fn stop(mut self) {
        self.signal("TERM");
        eventually(|| self.child.try_wait().unwrap()).await.unwrap();
    }

    pub fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    /// The whole JSON-RPC response.
    pub async fn rpc(&self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.post("/mcp").json(&request).send().await.unwrap().json().await.unwrap()
    }

    /// A tool's answer, or the text of its error.
    pub async fn try_call(&self, tool: &str, arguments: &Value) -> Result<String, String> {
        let response = self.rpc("tools/call", json!({"name": tool, "arguments": arguments})).await;
        let text =
            response["result"]["content"][0]["text"].as_str().ok_or_else(|| response.to_string())?.to_owned();
        if response["result"]["isError"] == true { Err(text) } else { Ok(text) }
    }

    pub async fn call(&self, tool: &str, arguments: &Value) -> String {
        self.try_call(tool, arguments).await.unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The files at any depth under `path`, in order, or `path` itself if it is a file.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut files: Vec<_> =
        path.read_dir().unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect();
    files.sort();
    files
}

pub fn http() -> reqwest::Client {
    #[expect(deprecated, reason = "the binary uses ring too")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

/// The first value that `look` gives, or `None` if it never does.
pub async fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match look() {
            None if started.elapsed() < PATIENCE => tokio::time::sleep(Duration::from_millis(5)).await,
            found => return found,
        }
    }
}
