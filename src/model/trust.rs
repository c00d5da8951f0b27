//! The certificates that `SSL_CERT_FILE` adds, and what to do when an endpoint's is not trusted.

use std::path::PathBuf;
use std::time::SystemTime;

use reqwest::Certificate;

use crate::disk::folder_of;
use crate::files;
use crate::settings::Settings;

const SETTING: &str = "SSL_CERT_FILE";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TrustFile {
    path: PathBuf,
    /// So that a file that is mended is read again.
    modified: Option<SystemTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distrust {
    NoFile,
    UnreadableFile,
    NotInFile,
    /// As `openssl req -x509` makes them.
    ServerShowsAnAuthority,
    OtherName,
    OutOfDate,
}

impl TrustFile {
    /// A path in `.env` is taken from that file's folder.
    pub fn named_in(settings: &Settings) -> Option<TrustFile> {
        let named = settings.get(SETTING)?;
        let path =
            if settings.is_pinned(SETTING) { named.into() } else { folder_of(&settings.path).join(named) };
        Some(TrustFile { modified: path.metadata().and_then(|found| found.modified()).ok(), path })
    }

    /// PEM, as any editor saves it, or DER.
    pub fn certificates(&self) -> Result<Vec<Certificate>, String> {
        let unreadable = |why: String| format!("{}: {why}", self.path.display());
        let bytes = std::fs::read(&self.path).map_err(|error| unreadable(error.to_string()))?;
        match files::decode(&bytes) {
            Ok(text) if text.contains("BEGIN CERTIFICATE") => Certificate::from_pem_bundle(text.as_bytes()),
            _ => Certificate::from_der(&bytes).map(|certificate| vec![certificate]),
        }
        .map_err(|error| unreadable(error.to_string()))
    }
}

impl Distrust {
    /// `detail` is the TLS library's own words.
    pub fn of(detail: &str, has_file: bool) -> Distrust {
        let words = detail.to_lowercase().replace(' ', "");
        if words.contains("causedasendentity") {
            Distrust::ServerShowsAnAuthority
        } else if words.contains("notvalidforname") {
            Distrust::OtherName
        } else if words.contains("expired") || words.contains("notvalidyet") {
            Distrust::OutOfDate
        } else if has_file {
            Distrust::NotInFile
        } else {
            Distrust::NoFile
        }
    }

    pub fn explain(self, address: &str) -> String {
        match self {
            Distrust::NoFile => tr!(
                "the certificate of {address} is not trusted. Install your organisation's CA, or set SSL_CERT_FILE in .env to its file",
                "{address} の証明書を信頼できません。社内の CA 証明書を入れるか、そのファイルを .env の SSL_CERT_FILE に指定してください"
            ),
            Distrust::UnreadableFile => tr!(
                "no certificate can be read from the file that SSL_CERT_FILE names. It must exist, and be PEM or DER",
                "SSL_CERT_FILE のファイルから証明書を読めません。ファイルがあるか、PEM か DER の形式かを確かめてください"
            ),
            Distrust::NotInFile => tr!(
                "the certificate of {address} is not trusted: SSL_CERT_FILE was read, but holds no CA that signed it. Ask who runs the server for its root CA",
                "{address} の証明書を信頼できません。SSL_CERT_FILE は読めましたが、この証明書を発行した CA が入っていません。サーバーの管理者からルート CA 証明書をもらってください"
            ),
            Distrust::ServerShowsAnAuthority => tr!(
                "the self-signed certificate of {address} is marked as a CA, and no setting makes that trusted. Have it made again with basicConstraints=CA:FALSE and a subjectAltName",
                "{address} の自己署名証明書は CA 用として作られているため、設定では信頼できません。basicConstraints=CA:FALSE と subjectAltName を付けて作り直してもらってください"
            ),
            Distrust::OtherName => tr!(
                "the certificate of {address} is for another name. Use the host name that is in it",
                "{address} の証明書は別のホスト名のものです。証明書に書かれているホスト名で接続してください"
            ),
            Distrust::OutOfDate => tr!(
                "the certificate of {address} is out of date. Check this machine's clock, or have it renewed",
                "{address} の証明書は有効期間外です。このマシンの時計を確かめるか、証明書を更新してもらってください"
            ),
        }
    }
}
