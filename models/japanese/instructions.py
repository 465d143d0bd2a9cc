"""Writes made-up Japanese instructions with their conditions, as brat, for training the built-in Japanese models.

Treebanks hold few rules and instructions. These sentences are put together at random from frames, so they are
grammatical nonsense, and what can be learnt from them is their shape.

    python3 models/japanese/instructions.py FOLDER
"""

import random
import re
import sys
from pathlib import Path

N_SENTENCES = 1200

# A frame's {name} is one of that name's frames. <word> is an event, and <~word> one that is no main predicate.
# [Kind phrase] is a condition of the main events after it, up to the next ‖. [Kind+ phrase] is one of the next event alone.
FRAMES = {
    "sentence": "{setting}{main}。|{setting}{main}。|{setting}{who}{main}。|{who}{setting}{main}。|{main}。"
    "|{setting}{scene}{main}。|{scene}{main}。|{scene}{who}{main}。|{setting}{joined}‖{setting}{final}。"
    "|{object}{~plain}場合{exists}。|{object}{~te}も、{outcome}。|{object}{~past}ので、{main}。|{trigger}{comma}{outcome}。|{setting}{outcome}。"
    "|{setting}{step}{final}。|{setting}{who}{aside}{step}{final}。",
    "setting": "[Condition {clause}{cue}]{topic}|[Condition {clause}{cue}]{topic}|[Condition {thing}の{cue}]{topic}"
    "|[Condition {clause}{cue}{or}{clause}{cue}]{topic}|[Condition {if}]、|[Condition {if}]、|[Condition もし{if}]",
    "cue": "とき|とき|場合|場合|際|時",
    "exists": "があります|もあります|が<多い>|もある",
    "topic": "は、|は、|には、|、|は|に",
    "or": "や|や、|、または",
    "clause": "{object}{~plain}|{object}{~past}|{thing}が{state}|{person}が{object}{~past}|{object}{~te}いる|{passing}",
    "if": "{object}{~past}ら|{thing}が{state}なら|{thing}が<~足り>なければ|{object}{~plain}と|{thing}が<~あれ>ば"
    "|<~{status}>なら",
    "trigger": "[Condition {object}{~plain}と]|[Condition {thing}が{~change}と]|[Condition {season}に<~なる>と]"
    "|[Condition {object}{~past}ら]|[Condition {passing}と]",
    "outcome": "{thing}が{change}|{thing}が{changing}ます|{thing}が{changing}ます|{thing}が{~stem}やすく<なり>ます|{thing}は<{status}>です|<{status}>だ",
    "change": "<増える>|<消える>|<動く>|<変わる>|<届く>|<作動>する",
    "changing": "<増え>|<消え>|<動き>|<変わり>|<届き>|<作動>し|<更新>され|<表示>され",
    "status": "休み|中止|無料|延期|有料|満席",
    "state": "<~ある>|<~ない>|<~多い>|<~古い>|<~壊れ>た|<~止まっ>ている|<~見え>ない|<~発生>した",
    "scene": "[Time {time}]{comma}|[Time {time}]{comma}|[Place {place}{at}]{comma}",
    "time": "{weather}の日は|{weather}の日では|{weather}の日には|夜間は|{season}は|休日には|作業中は|使用中に|{object}{~plain}前に"
    "|{object}{~te}から|{object}{~past}後|{object}{~past}後は|{object}{~plain}まで|{thing}が{state}間は",
    "weather": "雨|雪|晴れ|風の<~強い>",
    "season": "冬|夏|夜|週末",
    "place": "教室|台所|駅|工場|屋外|病院の中|広場|作業場|公園の近く|{thing}が{state}場所|{thing}が{state}ところ|倉庫や廊下",
    "way": "廊下|通路|橋|山道|道路|階段|通路の左側|工場のそば|{thing}が{state}道|{thing}が{state}場所",
    "passing": "[Place+ {way}を]{~pass}|[Place+ {way}を]{~pass}|[Place+ {place}に]{~stay}|[Place+ {place}で]{thing}を{~plain}",
    "pass": "<通る>|<歩く>|<走る>|<通行>する|<通過>する",
    "stay": "<とどまる>|<駐車>する|<待機>する",
    "at": "では|では|で|においては",
    "comma": "、|",
    "who": "{person}は|{person}は、|{person}や{person}は",
    "person": "利用者|作業員|生徒|係員|患者|管理者",
    "thing": "電源|書類|水|荷物|窓|部品|火災|予定|薬|画面",
    "object": "{thing}を|{thing}を|{thing}の{thing}を|{thing}や{thing}などを|{thing}で{thing}を|必ず{thing}を|{~past}{thing}を",
    "main": "{final}|{final}|{joined}{final}|{aside}{final}|{aside}{joined}{final}|{joined}{joined}{final}",
    "aside": "{object}{~plain}ため、|{object}{~plain}ために|{object}{~stem}ないように|{object}{~stem}ないような{thing}に",
    "joined": "{object}{stem}、|{object}{te}|{object}{te}、|{object}{plain}とともに、",
    # Stopping something or making sure of it must be over before the next thing is done.
    "step": "[Time {machine}を{stop}]、|[Time {spot}に{machine}を{stop}]、|[Time {thing}が{state}ことを{check}]、",
    "spot": "{place}|{object}{~stem}ないような{place}",
    "machine": "機械|台車|作業|ポンプ|自転車",
    "stop": "<止め>|<止め>て|<停止>させ",
    "check": "<確かめ>て|<確認>して",
    "final": "{object}{stem}ましょう|{object}{stem}ます|{object}{te}ください|{object}{stem}なければなりません"
    "|{object}{te}はいけません|{object}{plain}こと|{object}{plain}|{object}{stem}ないようにしましょう"
    "|{object}{plain}ことができます|{object}{past}|{object}{plain}必要があります|[Place+ {way}を]{pass}こと",
    "stem": "<閉め>|<調べ>|<入れ>|<変え>|<下げ>|<点検>し|<交換>し|<報告>し|<保存>し|<記録>し",
    "plain": "<閉める>|<調べる>|<運ぶ>|<使う>|<外す>|<待つ>|<点検>する|<交換>する|<報告>する|<保存>する",
    "te": "<閉め>て|<調べ>て|<運ん>で|<使っ>て|<外し>て|<置い>て|<点検>して|<交換>して|<記録>して",
    "past": "<閉め>た|<入れ>た|<運ん>だ|<使っ>た|<外し>た|<置い>た|<点検>した|<報告>した|<保存>した",
}


def expand(name: str, chance: random.Random) -> str:
    frame = chance.choice(FRAMES[name.lstrip("~")].split("|"))
    text = re.sub(r"{(.*?)}", lambda found: expand(found[1], chance), frame)
    return text.replace("<", "<~") if name.startswith("~") else text


def write(stem: Path) -> None:
    chance = random.Random(1)
    text = ""
    spans: list[str] = []
    links: list[str] = []

    def add_span(kind: str, start: int) -> int:
        spans.append(f"T{len(spans) + 1}\t{kind} {start} {len(text)}\t{text[start:]}\n")
        return len(spans)

    for _ in range(N_SENTENCES):
        for part in expand("sentence", chance).split("‖"):
            standing: list[int] = []
            passing: list[int] = []
            opened: list[tuple[str, int]] = []
            for piece in re.findall(r"\[\w+\+? |<~*|.", part):
                if piece[0] in "[<":
                    opened.append((piece, len(text)))
                elif piece == "]":
                    mark, start = opened.pop()
                    (passing if "+" in mark else standing).append(add_span(mark.strip("[+ "), start))
                elif piece == ">":
                    mark, start = opened.pop()
                    event = add_span("Event", start)
                    conditions = passing + standing if mark == "<" else passing
                    links.extend(f"Requires Arg1:T{event} Arg2:T{condition}" for condition in conditions)
                    passing = []
                else:
                    text += piece
        text += "\n\n"
    relations = [f"R{number}\t{link}\n" for number, link in enumerate(links, 1)]
    stem.with_suffix(".txt").write_text(text, encoding="utf-8")
    stem.with_suffix(".ann").write_text("".join(spans + relations), encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "instructions")
