"""Writes made-up instructions with their conditions, as brat, for training the built-in condition detectors.

Treebanks hold few rules and instructions. These sentences are put together at random from frames, so they are
grammatical nonsense, and what can be learnt from them is their shape.

    python3 models/conditions-instructions.py FOLDER
"""

import random
import re
import sys
from pathlib import Path

N_SENTENCES = 1200

# A frame's {name} is one of that name's frames. <word> is an event, and <~word> one that is no main predicate.
# [Kind phrase] is a condition of the main events up to the next ‖ on either side.
JAPANESE = {
    "sentence": "{setting}{main}。|{setting}{main}。|{setting}{who}{main}。|{who}{setting}{main}。|{main}。"
    "|{setting}{scene}{main}。|{scene}{main}。|{scene}{who}{main}。|{setting}{joined}‖{setting}{final}。"
    "|{object}{~plain}場合があります。|{object}{~past}ので、{main}。",
    "setting": "[Condition {clause}{cue}]{topic}|[Condition {clause}{cue}]{topic}|[Condition {thing}の{cue}]{topic}"
    "|[Condition {clause}{cue}{or}{clause}{cue}]{topic}|[Condition {if}]、|[Condition {if}]、|[Condition もし{if}]",
    "cue": "とき|とき|場合|場合|際|時",
    "topic": "は、|は、|には、|、|は|に",
    "or": "や|や、|、または",
    "clause": "{object}{~plain}|{object}{~past}|{thing}が{state}|{person}が{object}{~past}|{object}{~te}いる",
    "if": "{object}{~past}ら|{thing}が{state}なら|{thing}が<~足り>なければ|{object}{~plain}と|{thing}が<~あれ>ば",
    "state": "<~ある>|<~ない>|<~多い>|<~古い>|<~壊れ>た|<~止まっ>ている|<~見え>ない|<~発生>した",
    "scene": "[Time {time}]{comma}|[Time {time}]{comma}|[Place {place}{at}]{comma}",
    "time": "{weather}の日は|{weather}の日では|{weather}の日には|夜間は|冬は|休日には|作業中は|使用中に|{object}{~plain}前に"
    "|{object}{~te}から|{object}{~past}後|{object}{~past}後は|{object}{~plain}まで|{thing}が{state}間は",
    "weather": "雨|雪|晴れ|風の<~強い>",
    "place": "教室|台所|駅|工場|屋外|病院の中|広場|作業場|公園の近く|{thing}が{state}場所|{thing}が{state}ところ|倉庫や廊下",
    "at": "では|では|で|においては",
    "comma": "、|",
    "who": "{person}は|{person}は、|{person}や{person}は",
    "person": "利用者|作業員|生徒|係員|患者|管理者",
    "thing": "電源|書類|水|荷物|窓|部品|火災|予定|薬|画面",
    "object": "{thing}を|{thing}を|{thing}の{thing}を|{thing}や{thing}などを|{thing}で{thing}を|必ず{thing}を|{~past}{thing}を",
    "main": "{final}|{final}|{joined}{final}|{aside}{final}|{aside}{joined}{final}|{joined}{joined}{final}",
    "aside": "{object}{~plain}ため、|{object}{~plain}ために|{object}{~stem}ないように|{object}{~stem}ないような{thing}に",
    "joined": "{object}{stem}、|{object}{te}|{object}{te}、|{object}{plain}とともに、",
    "final": "{object}{stem}ましょう|{object}{stem}ます|{object}{te}ください|{object}{stem}なければなりません"
    "|{object}{te}はいけません|{object}{plain}こと|{object}{plain}|{object}{stem}ないようにしましょう"
    "|{object}{plain}ことができます|{object}{past}|{object}{plain}必要があります",
    "stem": "<閉め>|<調べ>|<入れ>|<変え>|<下げ>|<点検>し|<交換>し|<報告>し|<保存>し|<記録>し",
    "plain": "<閉める>|<調べる>|<運ぶ>|<使う>|<外す>|<待つ>|<点検>する|<交換>する|<報告>する|<保存>する",
    "te": "<閉め>て|<調べ>て|<運ん>で|<使っ>て|<外し>て|<置い>て|<点検>して|<交換>して|<記録>して",
    "past": "<閉め>た|<入れ>た|<運ん>だ|<使っ>た|<外し>た|<置い>た|<点検>した|<報告>した|<保存>した",
}
ENGLISH = {
    "sentence": "{setting}, {main}.|{setting}, {main}.|{main} {setting}.|{main} {setting}.|{main}.|{scene}, {main}."
    "|{simple} {scene}.|{simple} {scene} {setting}.|{setting}, {simple} {scene}.|{setting}, then {simple}."
    "|{setting}, {simple}, ‖but {setting}, {simple}.|<ask> {person} if {clause}.",
    "setting": "[Condition {cue} {clause}]|[Condition {cue} {clause}]|[Condition {cue} {clause} or {clause}]"
    "|[Condition if {clause} or if {clause}]|[Condition when {clause} or when {clause}]|[Condition when {~ing} {thing}]"
    "|[Condition {cue} {clause} and {clause}]|[Time {while} {clause}]|[Time {before} {~ing} {thing}]"
    "|[Condition in case of {weather}]",
    "cue": "if|if|if|when|when|when|unless|whenever|as long as|provided that",
    "while": "before|after|while|until|once|as soon as",
    "before": "before|after|while",
    "clause": "you {~base} {thing}|{person} {~third} {thing}|{thing} <~is> {state}|it <~snows>|{thing} <~fails>"
    "|there <~is> {weather}|you do not {~base} {thing}|{thing} is {~done}|you {~base} {thing} of {thing}",
    "state": "full|empty|hot|broken|too low|not ready",
    "scene": "[Time {time}]|[Place {place}]",
    "time": "at night|on cold days|in the morning|during the test|in winter|in {weather}|after lunch|on weekends",
    "weather": "fog|rain|snow|heavy wind|bad weather|fire",
    "place": "in the workshop|at the station|in the hospital|near the river|on the bridge|in a crowded area|at home",
    "person": "the user|the operator|a nurse|the owner|each worker|the system",
    "thing": "the valve|the file|a form|the lid|the tank|your badge|the cables|the main switch|it|a new filter",
    "main": "{simple}|{simple}|{order} and {order}|{order}, {order} and {order}|{order} to {~base} {thing}"
    "|{person} {third} {thing} and {third} {thing}|{order} that {~third} {thing}|{order} because {clause}",
    "simple": "{order}|{order}|do not {order}|please {order}|{person} {third} {thing}|{person} {must} {order}"
    "|you {must} {order}|{thing} must be {done}|{thing} is {done}",
    "must": "must|should|may|will|must not|can",
    "order": "{base} {thing}|{base} {thing}|{base} {thing} with {thing}|<turn> {particle} {thing}|<look> for {thing}"
    "|<slow> down|<stop>|<wait>|<take> {particle} {thing}",
    "particle": "on|off|in|out|down",
    "base": "<open>|<close>|<check>|<remove>|<save>|<use>|<replace>|<press>|<clean>|<report>|<sign>|<lock>|<keep>",
    "third": "<opens>|<closes>|<checks>|<removes>|<saves>|<uses>|<replaces>|<needs>|<sends>|<holds>",
    "ing": "<opening>|<checking>|<removing>|<using>|<cleaning>|<moving>|<handling>",
    "done": "<opened>|<checked>|<removed>|<saved>|<used>|<replaced>|<locked>",
}


def expand(frames: dict[str, str], name: str, chance: random.Random) -> str:
    frame = chance.choice(frames[name.lstrip("~")].split("|"))
    text = re.sub(r"{(.*?)}", lambda found: expand(frames, found[1], chance), frame)
    return text.replace("<", "<~") if name.startswith("~") else text


def write(frames: dict[str, str], stem: Path) -> None:
    chance = random.Random(1)
    text = ""
    spans: list[str] = []
    links: list[str] = []

    def add_span(kind: str, start: int) -> int:
        spans.append(f"T{len(spans) + 1}\t{kind} {start} {len(text)}\t{text[start:]}\n")
        return len(spans)

    for _ in range(N_SENTENCES):
        sentence = expand(frames, "sentence", chance)
        sentence = re.sub(r"^(\[\w+ |<)?(.)", lambda found: (found[1] or "") + found[2].upper(), sentence)
        for part in sentence.split("‖"):
            events: list[int] = []
            conditions: list[int] = []
            opened: list[tuple[str, int]] = []
            for piece in re.findall(r"\[\w+ |<~?|.", part):
                if piece[0] in "[<":
                    opened.append((piece, len(text)))
                elif piece == "]":
                    mark, start = opened.pop()
                    conditions.append(add_span(mark[1:-1], start))
                elif piece == ">":
                    mark, start = opened.pop()
                    event = add_span("Event", start)
                    events.extend([event] if mark == "<" else [])
                else:
                    text += piece
            links.extend(f"Requires Arg1:T{event} Arg2:T{condition}" for event in events for condition in conditions)
        text += "\n\n"
    relations = [f"R{number}\t{link}\n" for number, link in enumerate(links, 1)]
    stem.with_suffix(".txt").write_text(text, encoding="utf-8")
    stem.with_suffix(".ann").write_text("".join(spans + relations), encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    write(JAPANESE, folder / "japanese")
    write(ENGLISH, folder / "english")
