# クロスワードを解くモデルのための MCP サーバーです。言葉はモデルが考え、文字数と交差はソルバーが確かめます。
extends: none
name: クロスワード

tools:
  setup:
    description: 盤面とカギを登録し、カギごとの ID と文字数を返す。それまでの候補は消える。
    input_schema:
      properties:
        grid_text: {type: string, description: 盤面。1行に1段、？が白マス、＃が黒マス。行と列の番号は付いていてもよい。}
        clue_text: {type: string, description: 「タテのカギ」「ヨコのカギ」の見出しの下に、「1行3列 ヒント」の形で1行に一つ。}
      required: [grid_text, clue_text]
    reply: "{{ setup(input) | tojson }}"
  register_candidates:
    description: カギに答えの候補を足す。カタカナはひらがなに直し、重複は無視し、文字数が合わないものは rejected で返す。
    input_schema:
      properties:
        clue_id: {type: string, description: setup が返したカギの ID}
        candidates: {type: array, items: {type: string}, description: かなで書いた候補}
      required: [clue_id, candidates]
    reply: "{{ register_candidates(input) | tojson }}"
  get_candidates:
    description: カギに登録されている候補を返す。
    input_schema:
      properties:
        clue_id: {type: string, description: setup が返したカギの ID}
      required: [clue_id]
    reply: "{{ get_candidates(input) | tojson }}"
  search_consistent_sets:
    description: 交差する文字がすべて合う、最も大きな候補の組を10通りまで返す。left_over は、残ったカギのうち分かっている文字（？は不明）。
    input_schema:
      properties:
        clue_ids: {type: array, items: {type: string}, description: 候補を使うカギの ID。省くとすべて。}
    reply: "{{ search_consistent_sets(input) | tojson }}"
  render_solution:
    description: 答えを盤面に書き込んで見せる。交差する文字が合わなければ、その場所を返す。
    input_schema:
      properties:
        assignments: {type: object, additionalProperties: {type: string}, description: カギの ID から答えへの対応}
      required: [assignments]
    reply: "{{ render_solution(input) | join('\\n') }}"

prompts:
  solve_crossword:
    description: ツールを使ってクロスワードを解く手順
    arguments:
      puzzle: 盤面とカギ
    prompt: |
      日本語のクロスワードを解いてください。文字数と交差は自分で数えず、必ずツールで確かめます。
      1. setup に盤面とカギをそのまま渡し、カギの ID と文字数を受け取ります。
      2. カギごとに候補をかなで5個ほど考え、register_candidates で登録します。登録済みの候補は get_candidates で見られます。
      3. search_consistent_sets で、交差が合う最も大きな組を調べます。
      4. left_over があれば、分かっている文字に合う候補を考えて 2 に戻ります。思いつかないときは、交差する側の答えを疑い、そちらに候補を足します。
      5. すべて埋まったら、render_solution で盤面を見せます。
      小さい「ゃ」「っ」も1マスで、大きい文字と同じものとして扱います。長音の「ー」も1マスです。

      {{ input.puzzle }}

vars:
  mistakes:
    missing: 引数 $1 がないか、形が違います。
    no_puzzle: 先に setup で盤面とカギを登録してください。
    bad_cell: 盤面に「$1」があります。使えるのは ？（白マス）と ＃（黒マス）です。
    bad_size: 盤面は縦横とも 1〜$1 マスにしてください。
    ragged: 盤面の $1 行目は $2 マスですが、1 行目は $3 マスです。
    no_heading: 「$1」より前に「タテのカギ」か「ヨコのカギ」の見出しを書いてください。
    bad_start: $1行$2列からその向きに始まる言葉がないか、同じカギが二つあります。
    bad_place: 「$1」の位置を読めません。行のはじめに「1行3列」の形で書いてください。
    no_clues: カギがありません。「1行3列 ヒント」の形で書いてください。
    no_such_clue: $1 というカギはありません。あるのは $2 です。
    wrong_length: $1 は $2 文字ですが、「$3」は長さが違います。
    not_kana: $1 の「$2」には、かな以外の文字があります。読みをかなで書いてください。
    clash: $1行$2列がぶつかっています。$3 では「$4」、$5 では「$6」です。
