# 作戦の文が何の話をしているかを見分ける言葉です。注意と振り返りにだけ使い、答えは変えません。
# The words that show what a sentence of a strategy speaks of. They serve warnings and reviews, and change no answer.
#
# words:  正規表現。小文字と標準の幅に直した文に当てます / regular expressions, for text in lower case and standard width
# except: 同じ言葉を別の意味で使う言い方 / phrases that use such a word in another sense
topics:
  # 送っていないのに頼っている文章 / a text that is relied on, but may not be sent
  texts:
    board:
      sent_by: recommended
      variables: [odds, public_odds, role_odds, seats, claims, reports]
      words:
        - 盤面|ばんめん|ボード|オッズ|(?:人狼|狼|黒)(?:率|確率|度|スコア)|確率
        - (?:一覧|整理|集計|状況)表|(?:^|[ぁ-ん、「])表(?:を|の|に|で|から|が|は)
        - '\b(?:board|odds|probabilit(?:y|ies)|percentages?|wolf (?:chance|score|likelihood)s?)\b'
        - '\btable (?:above|below|of (?:claims|suspicion|chances))|\b(?:consult|check|use|see|follow|look at) the table\b'
      except:
        - (?:(?:盤面|表|確率|オッズ)[やと、]?)+(?:など)?(?:のこと|の話|の数字|という言葉)?[はをも]?(?:絶対に?|決して)?(?:口に[出し]さ?|言わ|話さ|使わ|出さ|見せ)(?:ない|ず|ません)
        - (?:勝つ|勝てる|勝利|生存|生き残る|成功|吊られる|襲われる|噛まれる|当たる)の?確率|[高低]い?確率で|の確率で
        - 表(?:に[はも]?(?:出|立)|で[はも]|の顔|を(?:装|取り繕))|キーボード
        - '\b(?:on board|across the board|above board|at odds|against (?:the|all) odds|odds of (?:winning|surviving))\b'
        - '(?:never|not|n''t) (?:mention|say|quote|talk about|speak of|reveal)[^,;]*'

  # auto が答えると、モデルには聞かれない選択 / a choice that the model is not asked where `auto` answers
  choices:
    vote:
      words:
        - 投票(?:す|し[なよまろたて、]|せ|は|で[はも]|の(?:とき|時|際)|先[はをに]|対象|を(?:避|合わ|優先|集|控|変え))|[にへ]は?投票(?:$|[。、])
        - 票[をは](?:入れ|合わせ|集め|投じ|重ね|寄せ)|[にへ][はも]?入れ(?:る|ない|ず|ろ|よう|ます)|身内(?:切り|票)
        - 吊(?:る|らな|らず|ろう|れ|り(?:ます|ません|たい|、|先|に[い行]|を優先))|(?:追放|処刑)(?:す|し[なよまろ、]|せ|を優先|先[はを])|ローラー
        - '\b(?:vote|voting) (?:for|out|against|with|off|the|whoever|a|an)\b|(?:^|never |not |always |and |then )(?:vote|exile|lynch|execute)\b'
      except:
        - (?:投票(?:する|しない)|吊る|追放する|処刑する|票を(?:入れ|合わせ|集め)る)(?:人|者|よう|と|理由|前|つもり|か)
        - 投票し(?:た[^い]|て[いなき])|(?:投票|追放|処刑)先[はをに][^、。]*(?:言|伝え|宣言|挙げ|話|示|述べ|聞|尋ね|提案)|(?:口|考慮|視野|発言|頭|計算|念頭|話)に[はも]?入れ
        - '\b(?:who|whom|will|they) (?:you will )?(?:vote|exile)\b'
    divine:
      roles: [占い師]
      words:
        - 占(?:う|わな|わず|お|え|います|いません|いたい|い、|って(?:い[くこ]|み|お|、)|い(?:先|対象)[はをに]|い(?:は|では))|を調べ
        - '\b(?:divine|investigate|inspect)\b|(?:^|never |not |always |and |then )check\b'
      except:
        - 占う(?:と|理由|つもり)|占い先[はをに][^、。]*(?:言|伝え|宣言|挙げ|話|示|述べ|予告)|(?:発言|投票|矛盾|履歴)を調べ
    guard:
      roles: [狩人]
      words:
        - 守(?:る|らな|らず|れ|ろう|り(?:ます|ません|たい|続|、|抜)|って)|まもる|(?:護衛|ガード)(?:す|し[なよまろ続、]|せ|は|では|先[はをに]|対象|を|$|。)|連続(?:護衛|ガード)
        - '\b(?:guard|protect)\b'
      except:
        - (?:ルール|約束|秘密|沈黙|方針|時間|字数|制限|身|立場|口調|マナー|これ|こと)[はをも](?:必ず)?守|見守
        - 護衛(?:先|対象)?[はをに][^、。]*(?:言|伝え|宣言|話|明か|公開|隠)
        - '\b(?:on|off|your) guard\b|\bprotect (?:yourself|your (?:identity|role|secret))'
    attack:
      roles: [人狼]
      words:
        - 襲(?:う|わな|わず|お|え|います|いません|いたい|い、|って)|襲撃(?:す|し[なよまろ、]|せ|は|では|先[はをに]|対象|を(?:優先|避))|を襲撃(?:$|。)
        - '[噛咬](?:む|まな|まず|もう|め|みます|みたい|み、|み先|んで)|夜[はに][^、。]*狙'
        - '\b(?:attack|kill|bite)\b'
      except:
        - 襲撃(?:先|対象)?[はをに][^、。]*(?:言|伝え|話|明か|相談|提案)
        - '\b(?:an|the|of|our|night''s) attack\b'

  # 性格と食い違うかもしれない話し方 / a way of talking, which a persona may contradict
  manner:
    words:
      - 丁寧語|丁寧[なに](?:口調|言葉|話)|敬語|です・?ます|タメ口|ため口|標準語|(?:関西|大阪|京都|博多|広島|東北)弁|方言|口調|語尾
      - '\b(?:polite(?:ly)?|formal(?:ly)?|casual(?:ly)?|dialect|slang)\b'
