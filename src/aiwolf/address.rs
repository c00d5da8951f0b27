//! Where a server is. An address may hold a token, so it prints without its query.

use std::fmt;
use std::str::FromStr;

use reqwest::Url;

const CLASSIC_PORT: u16 = 10000;

#[derive(Clone)]
pub struct ServerAddress(Url);

impl ServerAddress {
    pub fn is_classic(&self) -> bool {
        self.0.scheme() == "tcp"
    }

    /// With any token that it holds.
    pub(super) fn url(&self) -> &str {
        self.0.as_str()
    }

    pub(super) fn host_and_port(&self) -> String {
        format!(
            "{}:{}",
            self.0.host_str().unwrap_or_default(),
            self.0.port_or_known_default().unwrap_or(CLASSIC_PORT)
        )
    }
}

impl FromStr for ServerAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<ServerAddress, String> {
        let is_usable = |url: &Url| ["ws", "wss", "tcp"].contains(&url.scheme()) && url.has_host();
        let mut url = Url::parse(text.trim()).ok().filter(is_usable).ok_or_else(|| {
            tr!(
                "The server's address must look like ws://127.0.0.1:8080/ws, wss://HOST/ws or tcp://127.0.0.1:10000.",
                "サーバーのアドレスは ws://127.0.0.1:8080/ws、wss://ホスト名/ws、tcp://127.0.0.1:10000 のように書いてください。"
            )
        })?;
        if url.scheme() != "tcp" && url.path() == "/" {
            url.set_path("/ws");
        }
        Ok(ServerAddress(url))
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}://{}{}", self.0.scheme(), self.host_and_port(), self.0.path())
    }
}
