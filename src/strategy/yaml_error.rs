//! The YAML parser's complaints, with a cure.

pub fn explain_yaml_error(detail: &str) -> String {
    let cure = if detail.contains("escape") || detail.contains("hexadecimal") {
        tr!(
            "Inside \"…\", a backslash is special. Remove the quotes; for a file, give a relative path such as `parts/a.yaml`.",
            "\"…\" の中の \\（¥）は特別な意味になります。引用符を外してください。ファイルは parts/a.yaml のように相対パスで書きます。"
        )
    } else if detail.contains("quoted") {
        tr!(
            "A quote is not closed. Close it, or remove it.",
            "引用符が閉じていません。閉じるか、外してください。"
        )
    } else if detail.contains("flow") {
        tr!(
            "A `{{` or `[` is not closed, or a comma is missing.",
            "「{{」か「[」が閉じていないか、カンマが抜けています。"
        )
    } else {
        tr!(
            "Line up the indents. For free text, put `|` after the colon and indent the text on the next line by two spaces.",
            "字下げをそろえてください。自由な文章は、コロンのあとに「|」を書き、次の行から半角スペース2つ下げて書きます。"
        )
    };
    tr!(
        "this line cannot be read as YAML ({detail}). {cure}",
        "この行を YAML として読めません。{cure}（{detail}）"
    )
}
