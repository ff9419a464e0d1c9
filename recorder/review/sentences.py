"""The sentence of each fact, by its code."""

from typing import Final

from schemas.messages import Message

SENTENCES: Final = {
    # What is wrong with a discard.
    "danger": Message(
        "Throwing {card} gives another seat the win {chance} of the time, against "
        "{its_chance} for {rival}."
    ),
    "threw_wild": Message(
        "别杠 is the last card to throw: it stands for 花三, 花五 or 花七, and scores as they do."
    ),
    "threw_flower": Message(
        "{card} fits wherever {rival} does and scores more, so the plain card should go first."
    ),
    "main_jing_moves": Message("Throwing {card} leaves {jing} as your 主精 and costs {hu} 胡."),
    "breaks_scoring": Message("Throwing {card} breaks {group} and costs {hu} 胡."),
    "costs_hu": Message("Throwing {card} costs {hu} 胡 that you already had."),
    "splits_jing_pair": Message(
        "Throwing {card} splits your pair of {character}, which one more card would make "
        "a 坎 worth {hu} 胡 or more."
    ),
    "threw_main_jing": Message("{card} is your 主精, worth {hu} 胡 in any 句 or 口."),
    "threw_scorer": Message("{card} is worth {hu} 胡 in any 句 or 口."),
    "gives_up_set": Message("Throwing {card} gives up the chance of {group}, worth {hu} 胡."),
    "gives_up_red": Message(
        "Throwing {card} gives up on {sentence}, whose 1 胡 this hand needs to reach {least}."
    ),
    "cheaper": Message(
        "Throwing {card} settles for a hand of about {hu} 胡, where about {its_hu} was "
        "within reach."
    ),
    "short_of_hu": Message(
        "Without {card} the hand is as near to 圆 but short of {least} 胡, so a win is "
        "{distance} away instead of {its_distance}."
    ),
    "kills_hand": Message(
        "Without {card}, no winning hand can be made from the cards that are left."
    ),
    "misses_ready": Message(
        "Throwing {card} misses 听牌: you could be waiting on {faces} ({count})."
    ),
    "breaks_group": Message(
        "Throwing {card} breaks {group}, and leaves you {distance} from a win instead of "
        "{its_distance}."
    ),
    "farther": Message(
        "The hand needs {card}: without it you are {distance} from a win instead of {its_distance}."
    ),
    "narrow_wait": Message(
        "Throwing {card} waits on {faces} ({count}), when you could wait on {its_faces} "
        "({its_count})."
    ),
    "fewer_accepts": Message(
        "Throwing {card} leaves {count} to help you instead of {its_count}: you lose the "
        "use of {faces}."
    ),
    "far_fewer_accepts": Message(
        "Throwing {card} leaves {count} to help you instead of {its_count}: you lose the "
        "use of {faces} and more."
    ),
    "bottleneck": Message(
        "After throwing {card} your quickest wins all need {lacking}, with only {left} "
        "left, so you win {chance} of the time instead of {its_chance}."
    ),
    "splits_pair": Message(
        "Throwing {card} splits a pair that any seat's {character} could complete, so you"
        " win {chance} of the time instead of {its_chance}."
    ),
    "less_likely": Message(
        "Throwing {card} leaves fewer ways to finish the hand, so you win {chance} of the"
        " time instead of {its_chance}."
    ),
    "less_room": Message("Throwing {card} leaves the hand less room to grow in 胡."),
    # Why a card can go.
    "lone_card": Message("{card} goes with nothing else in your hand."),
    "partners_busy": Message(
        "{card} is in no group, and the cards that it goes with are already in others."
    ),
    "dead_sentence": Message(
        "{card} is in no group, and {sentence} needs {lacking}, of which none is left."
    ),
    "thin_sentence": Message(
        "{card} is in no group, and {sentence} needs {lacking}, with only {left} left."
    ),
    "begun_sentence": Message("{card} is in no complete group: {sentence} still lacks {lacking}."),
    "spare_pair": Message("Your two {character} are in no complete group, and one can be spared."),
    "dead_pair": Message("Your two {character} can never be a 坎: the rest are gone."),
    "extra_copy": Message("{group} is complete without this {card}."),
    "cheap_group": Message("It breaks {group}, but that scores nothing."),
    "least_group": Message("It breaks {group}, which is the group that the hand can best spare."),
    "least_missed": Message("{card} is the card that the hand will miss least."),
    # Where a choice leaves the hand.
    "ready": Message("You are then 听牌, waiting on {faces} ({count})."),
    "away": Message("You are then {distance} from a win, with {count} that bring you nearer."),
    "nearer": Message("You are then {distance} from a win instead of {its_distance}."),
    "sets_back": Message(
        "You are then {distance} from a win, where you were {its_distance} from it."
    ),
    "loses_ready": Message("It also takes you out of 听牌."),
    "hopeless": Message("No winning hand can be made from the cards that are left."),
    "forced": Message("There is no other choice."),
    "little_to_choose": Message("There is little to choose between passing and making the meld."),
    # For a meld.
    "meld_scores": Message("{group} adds {hu} 胡 and draws you an extra card."),
    "meld_draws": Message("{group} draws you an extra card."),
    "dui_scores": Message("{group} completes a group and adds {hu} 胡."),
    "dui_group": Message("{group} completes a group without waiting for a draw."),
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
    "meld_locks": Message(
        "{group} ties up every {character}, which the hand can put to better use apart."
    ),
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
    "pass_instead": Message("Better to pass."),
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
        "Winning now takes just {points} for {hu} 胡, and playing on for more would still "
        "win {chance} of the time."
    ),
    "plays_on": Message(
        "You could win now with {hu} 胡 for {points}, but playing on for more still wins "
        "{chance} of the time."
    ),
    "aims_higher": Message("Throwing {card} aims at about {hu} 胡."),
    "waits_for_more": Message("Passing aims at about {hu} 胡."),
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
    "waiting": Message("You are 听牌: you win by drawing any of {faces} ({count})."),
    "not_round": Message(
        "The hand is not yet eight groups and a 口 (圆), and is {distance} from a win."
    ),
    "round_sooner": Message(
        "It could be 圆 with {count} more, but not with the {least} 胡 that a win needs."
    ),
    "nearest_win": Message("One way is to get {faces} and let go of {its_faces}, for {hu} 胡."),
    "round_but_short": Message("The hand is 圆, but its {hu} 胡 is {short} short of {least}."),
    "hu_by_swap": Message("{faces} in place of {its_faces} would make it {hu}."),
    "hu_by_growth": Message(
        "One more {card} would make {group} into {its_group}, for {hu} 胡 more."
    ),
}
