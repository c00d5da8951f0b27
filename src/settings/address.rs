//! Where the player listens, and the address by which others reach it.

use std::net::SocketAddr;

use super::Settings;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8000";

pub fn is_http_url(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

/// `HOST:PORT`, from that, a host alone or a port alone.
pub fn full_address(address: &str) -> String {
    match address.trim_start_matches("http://").trim_end_matches('/') {
        port if port.trim_start_matches(':').parse::<u16>().is_ok() => {
            format!("127.0.0.1:{}", port.trim_start_matches(':'))
        }
        host if !host.contains(':') => format!("{host}:8000"),
        both => both.to_owned(),
    }
}

/// Then the addresses that this process sees are not those by which others reach it.
pub fn is_in_container() -> bool {
    std::env::var_os("container").is_some()
}

/// The URL by which others reach `address`: `JINRO_PUBLIC_URL`, or for `0.0.0.0`, this machine's on its network.
pub fn base_url(address: SocketAddr, settings: &Settings) -> String {
    if let Some(public) = settings.get("JINRO_PUBLIC_URL") {
        return public.trim_end_matches('/').trim_end_matches("/mcp").to_owned();
    }
    let mut ip = address.ip();
    if ip.is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let outward =
            interfaces.iter().map(if_addrs::Interface::ip).find(|ip| ip.is_ipv4() && !ip.is_loopback());
        ip = outward.unwrap_or([127, 0, 0, 1].into());
    }
    format!("http://{}", SocketAddr::new(ip, address.port()))
}
