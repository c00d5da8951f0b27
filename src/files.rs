//! Reading text in whatever encoding it was saved, and remembering what was read.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// For strategies and `.env`.
const MAX_FILE_BYTES: usize = 1 << 20;
/// For call and rules files: a call of the largest size, saved as UTF-16.
const MAX_DATA_BYTES: usize = 8 << 20;

/// Decodes UTF-8, UTF-16 or Shift_JIS, with or without a BOM. Every line ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let strict = |encoding: &'static Encoding, bytes| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    let text = if let Some((encoding, bom)) = Encoding::for_bom(bytes) {
        strict(encoding, &bytes[bom..])
    } else if bytes.contains(&0) {
        // Without a BOM, the zero halves of ASCII characters show the byte order.
        let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
        strict(if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE }, bytes)
    } else {
        // UTF-8 that stops inside a character was cut short. It is not Shift_JIS.
        let is_cut = str::from_utf8(bytes)
            .is_err_and(|error| error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii());
        if is_cut { None } else { strict(UTF_8, bytes).or_else(|| strict(SHIFT_JIS, bytes)) }
    };
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        tr!(
            "this is not text in UTF-8, UTF-16 or Shift_JIS. Save it again as UTF-8.",
            "文字コードを読み取れません。メモ帳の「名前を付けて保存」で UTF-8 を選んでください。"
        )
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], ""))
}

/// `text` in UTF-8, with the line endings and the BOM of the file that it replaces.
pub fn encode_like(earlier: &[u8], text: &str) -> Vec<u8> {
    let bom = if Encoding::for_bom(earlier).is_some() { "\u{feff}" } else { "" };
    let ending = if earlier.contains(&b'\r') { "\r\n" } else { "\n" };
    format!("{bom}{}", text.replace("\r\n", "\n").replace('\n', ending)).into_bytes()
}

/// By its name, to which Notepad may have added `.txt`.
pub fn is_yaml(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".yaml", ".yml", ".yaml.txt"].iter().any(|ending| name.ends_with(ending))
}

/// Reads a data file that a user saved. The error names the file.
pub fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_bytes(path, MAX_DATA_BYTES).map_err(|kind| explain(path, kind, MAX_DATA_BYTES));
    bytes.and_then(|bytes| decode(&bytes)).map_err(|why| format!("{}: {why}", path.display()))
}

type Content = Result<Vec<u8>, io::ErrorKind>;

fn read_bytes(path: &Path, limit: usize) -> Content {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| error.kind())?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| error.kind())?;
    if bytes.len() > limit { Err(io::ErrorKind::FileTooLarge) } else { Ok(bytes) }
}

fn explain(path: &Path, kind: io::ErrorKind, limit: usize) -> String {
    let hidden = path.with_added_extension("txt");
    let mib = limit >> 20;
    match kind {
        io::ErrorKind::NotFound if hidden.exists() => tr!(
            "there is no such file, but there is {}. Notepad added `.txt`: remove it from the name.",
            "ファイルがありません。かわりに {} があります。メモ帳が付けた「.txt」を名前から消してください。",
            hidden.display()
        ),
        io::ErrorKind::NotFound => tr!("there is no such file.", "ファイルがありません。"),
        io::ErrorKind::FileTooLarge => {
            tr!("the file is over the limit of {mib} MiB.", "ファイルが上限の {mib} MiB を超えています。")
        }
        _ => tr!("the file cannot be read: {kind}.", "ファイルを読めません（{kind}）。"),
    }
}

/// Every file that one load looked at, missing ones too, so that any later change can be seen.
#[derive(Clone, Default, PartialEq)]
pub struct Files(BTreeMap<PathBuf, Content>);

impl Files {
    /// Files in which `path` seems to hold `text`, to check a draft before it is saved.
    pub fn with_draft(path: &Path, text: &str) -> Files {
        let mut files = Files::default();
        files.draft(path, text);
        files
    }

    pub fn draft(&mut self, path: &Path, text: &str) {
        let content =
            if text.len() > MAX_FILE_BYTES { Err(io::ErrorKind::FileTooLarge) } else { Ok(text.into()) };
        self.0.insert(path.to_owned(), content);
    }

    fn content(&mut self, path: &Path) -> &Content {
        self.0.entry(path.to_owned()).or_insert_with(|| read_bytes(path, MAX_FILE_BYTES))
    }

    pub fn exists(&mut self, path: &Path) -> bool {
        !matches!(self.content(path), Err(io::ErrorKind::NotFound | io::ErrorKind::IsADirectory))
    }

    pub fn read(&mut self, path: &Path) -> Result<String, String> {
        decode(self.content(path).as_ref().map_err(|&kind| explain(path, kind, MAX_FILE_BYTES))?)
    }

    pub fn bytes(&mut self, path: &Path) -> Option<&[u8]> {
        self.content(path).as_deref().ok()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// The same files as they are now.
    pub fn reread(&self) -> Files {
        Files(self.paths().map(|path| (path.to_owned(), read_bytes(path, MAX_FILE_BYTES))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_that_notepad_saves_is_read() {
        let text = "名前: 表\r\n";
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let marked = format!("\u{feff}{text}");
        let saved = [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            encoding_rs::SHIFT_JIS.encode(text).0.into_owned(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "名前: 表\n");
        }
        assert!(decode(&"名前: 表".as_bytes()[..10]).is_err());
    }
}
