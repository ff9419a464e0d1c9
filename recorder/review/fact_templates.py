"""The sentence template for each fact code. fact_text.py fills in the placeholders."""

from typing import Final

from schemas.messages import Message

FACT_TEMPLATES: Final = {
    # What a discard gives up.
    "danger": Message(
        "Throwing {card} gives another seat the win (点炮) {chance} of the time; a better "
        "discard risks {its_chance}."
    ),
    "pays_for_feeding": Message("For a 点炮 you would pay about {worth} points."),
    "threw_wild": Message(
        "别杠 is the last card to throw: it stands for 花三, 花五 or 花七, and scores as they do."
    ),
    "threw_wild_of_five": Message(
        "别杠 is the last card to throw: it stands for 花乙, 花三, 花五, 花七 or 花九, and "
        "scores as they do."
    ),
    "threw_flower": Message(
        "{card} fits wherever {rival} does and scores more, so the plain card should go first."
    ),
    "main_jing_moves": Message("Throwing {card} leaves {jing} as your 主精 and costs {hu} 胡."),
    "breaks_scoring": Message("Throwing {card} breaks {group} and costs {hu} 胡."),
    "costs_hu": Message("Throwing {card} costs {hu} 胡 that you already had."),
    "spends_kan": Message(
        "After throwing {card}, the quickest wins have to break up {group}, which is worth {hu} 胡."
    ),
    "splits_jing_pair": Message(
        "Throwing {card} splits your pair of {character}, which as a 坎 would be worth "
        "{hu} 胡 or more."
    ),
    "threw_main_jing": Message(
        "Throwing {card} gives up a card of your 主精, worth {hu} 胡 in any 句 or 口."
    ),
    "threw_scorer": Message("Throwing {card} gives up a card that counts {hu} 胡 in any 句 or 口."),
    "gives_up_set": Message("Throwing {card} gives up the chance of {group}, worth {hu} 胡."),
    "third_dui": Message(
        "Throwing {card} splits a pair that could be your third black 对, and three of "
        "those add 1 胡."
    ),
    "gives_up_red": Message(
        "Throwing {card} gives up {sentence}, which scores 1 胡 and lacks only {lacking}."
    ),
    "breaks_group": Message("Throwing {card} breaks {group}."),
    "splits_pair": Message(
        "Throwing {card} splits a pair that any seat's {character} could complete."
    ),
    "splits_pair_to_draw": Message(
        "Throwing {card} splits a pair that would become a 坎 if you drew a {character}."
    ),
    "splits_sentence": Message(
        "Throwing {card} gives up {sentence}, which lacks only {lacking} ({left} left)."
    ),
    # What it leads to.
    "kills_hand": Message("{subject} leaves no winning hand that the remaining cards could make."),
    "cheaper": Message("{subject} makes a win worth about {worth} points instead of {its_worth}."),
    "nearer_but_cheap": Message(
        "{subject} is nearer to a win, but a cheap one: about {worth} points instead of "
        "{its_worth}."
    ),
    "nearer_but_narrow": Message(
        "{subject} looks nearer, but with only {count} to help, you win {chance} of the "
        "time instead of {its_chance}."
    ),
    "misses_ready": Message("{subject} misses 听牌: you could be waiting on {faces} ({count})."),
    "short_of_hu": Message(
        "{subject} is no farther from 圆, but leaves the hand short of {least} 胡: a win is"
        " {distance} away instead of {its_distance}."
    ),
    "farther": Message("{subject} leaves you {distance} from a win instead of {its_distance}."),
    "narrow_wait": Message(
        "{subject} waits on {faces} ({count}), when you could wait on {its_faces} ({its_count})."
    ),
    "fewer_accepts": Message(
        "{subject} leaves {count} to help you instead of {its_count}: you lose the use of {faces}."
    ),
    "far_fewer_accepts": Message("{subject} leaves {count} to help you instead of {its_count}."),
    "bottleneck": Message(
        "{subject} makes all your quickest wins depend on {lacking}, with only {left} "
        "left: you win {chance} of the time instead of {its_chance}."
    ),
    "less_likely": Message(
        "{subject} leaves fewer ways to finish: you win {chance} of the time instead of "
        "{its_chance}."
    ),
    "less_room": Message("{subject} leaves the hand less room to grow in 胡."),
    "throw_instead": Message("Better to throw {card}."),
    # Why a card can go.
    "lone_card": Message("{card} goes with nothing else in your hand."),
    "partners_busy": Message(
        "{card} is in no group, and the cards that it goes with are already in others."
    ),
    "dead_sentence": Message(
        "{card} is in no group, and {sentence} needs one more {lacking}, of which none is left."
    ),
    "thin_sentence": Message(
        "{card} is in no group, and {sentence} needs one more {lacking}, with only {left} left."
    ),
    "begun_sentence": Message(
        "{card} is in no complete group: {sentence} still needs one more {lacking}."
    ),
    "spare_pair": Message(
        "Your pair of {character} is in no group yet, and the hand can do without it."
    ),
    "dead_pair": Message("Your two {character} can never be a 坎: the rest are gone."),
    "extra_copy": Message("{group} is complete without this {card}."),
    "regroups": Message(
        "Without {card} the hand makes {group} instead, and loses nothing that it has."
    ),
    "frees_card": Message("It breaks {group}, but frees {freed} for {its_group}."),
    "cheap_group": Message("It breaks {group}, but that scores nothing."),
    "least_group": Message("It breaks {group}, which is the group that the hand can best spare."),
    "least_missed": Message("{card} is the card that the hand will miss least."),
    # Where a choice leaves the hand.
    "ready": Message("You are then 听牌, waiting on {faces} ({count})."),
    "away": Message("You are then {distance} from a win, with {count} that bring you nearer."),
    "nearer": Message("You are then {distance} from a win instead of {its_distance}."),
    "sets_back": Message("It leaves you {distance} from a win instead of {its_distance}."),
    "loses_ready": Message("It also takes you out of 听牌."),
    "hopeless": Message("No winning hand can be made from the cards that are left."),
    "forced": Message("There is no other choice."),
    "little_to_choose": Message("There is little to choose between passing and making the meld."),
    # For a meld.
    "meld_scores": Message("{group} adds {hu} 胡, and you draw a card for it."),
    "meld_draws": Message("{group} makes a group, and you draw a card for it."),
    "dui_scores": Message("{group} completes a group and adds {hu} 胡."),
    "dui_group": Message("{group} completes a group without waiting for a draw."),
    "dui_regroups": Message(
        "{group} brings in the discard, and lets the rest of the hand regroup."
    ),
    "meld_likelier": Message("With it you win {its_chance} of the time instead of {chance}."),
    "meld_richer": Message("With it a win is worth about {its_worth} points instead of {worth}."),
    "last_copy": Message("No other {character} is left to come."),
    "breaks_meld": Message("Throwing {card} gives that up."),
    "meld_first": Message("Declare it before you discard: until then it does not count as a meld."),
    "meld_now": Message("Declare it now, and you have that card before play begins."),
    # Against a meld.
    "meld_kills_hand": Message(
        "After {group}, no winning hand can be made from the cards that are left."
    ),
    "dui_of_kan": Message("{group} only replaces a 坎 that you already hold, and costs {hu} 胡."),
    "meld_breaks": Message(
        "{group} takes the {character} out of {its_group}, so it makes one group by "
        "breaking another."
    ),
    "meld_fixes_wild": Message(
        "{group} ties down a 别杠 that could stand for any 精 in your hand."
    ),
    "meld_locks": Message("{group} ties up cards that the hand can put to better use apart."),
    "dui_never_grows": Message(
        "{group} is {hu} 胡 and can never grow; drawn as a 坎 it would be {its_hu} or more."
    ),
    "black_dui": Message(
        "{group} scores nothing, and 胡 is what this hand lacks: it has {hu} of the {least} needed."
    ),
    "dui_no_nearer": Message("{group} brings you no nearer to a win, and a 对 comes with no draw."),
    "dui_narrows": Message(
        "{group} is a step nearer, but comes with no draw and leaves only {count} to help you."
    ),
    "dui_risks": Message(
        "After {group} you must discard, and give another seat the win (点炮) {chance} of the time."
    ),
    "last_dui": Message("It is also the last 对 that these rules allow you."),
    "regroup_needs_another": Message(
        "换统 frees those cards at a win only if another 统 or 泛 can take their place."
    ),
    "pass_instead": Message("Better to pass."),
    "pass_richer": Message(
        "Passing keeps a win worth about {its_worth} points instead of {worth}."
    ),
    "pass_likelier": Message("Passing wins {its_chance} of the time instead of {chance}."),
    "bigger_meld": Message(
        "{its_group} is {its_hu} 胡 and draws a card; {group} is {hu} and draws none."
    ),
    "smaller_meld": Message("{its_group} would leave one {card} free."),
    "other_cards": Message("Better to make it of {faces}."),
    "more_flowers": Message("Made of {faces}, {group} would be {its_hu} 胡 instead of {hu}."),
    "keeps_better_cards": Message(
        "Made of {faces}, {group} would leave the more useful card in your hand."
    ),
    # Winning, or playing on.
    "wins": Message("The hand wins, with {hu} 胡 for {points}."),
    "missed_win": Message("You could have won, with {hu} 胡 for {points}."),
    "playing_on": Message("Playing on wins only {chance} of the time."),
    "early_win": Message(
        "Winning now takes just {points} for {hu} 胡. Playing on wins {chance} of the "
        "time, for about {worth} points."
    ),
    "plays_on": Message(
        "You could win now with {hu} 胡 for {points}, but playing on wins {chance} of the "
        "time, for about {worth} points."
    ),
    "throw_on": Message("The card to throw is {card}."),
    # Why a hand does not win.
    "game_over": Message("This game has ended."),
    "draw_first": Message("You have a card to draw first."),
    "wait_for_turn": Message(
        "Nobody wins during 请统. Pass, and you can win at the start of your turn."
    ),
    "no_win_after_dui": Message(
        "The hand is complete, but a 对 brings no draw, and a win must follow a draw."
    ),
    "no_win_on_discard": Message(
        "{card} would make the hand 圆, but under these rules you must draw it yourself."
    ),
    "discard_short": Message(
        "{card} would make the hand 圆, but with only {hu} of the {least} 胡 needed."
    ),
    "waiting": Message("You are 听牌, and still need one of {faces} ({count} unseen)."),
    "not_round": Message(
        "The hand is not yet eight groups and a 口 (圆), and is {distance} from a win."
    ),
    "round_sooner": Message(
        "With {count} it could be 圆, but not with the {least} 胡 that a win needs."
    ),
    "nearest_win": Message("One way is to get {faces} and let go of {its_faces}, for {hu} 胡."),
    "round_but_short": Message("The hand is 圆, but its {hu} 胡 is {short} short of {least}."),
    "hu_by_swap": Message("{faces} in place of {its_faces} would make it {hu}."),
    "hu_by_growth": Message("One more {card} would allow {its_group}, for {hu} 胡 more."),
}
