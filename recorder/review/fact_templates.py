"""The sentence template for each fact code. fact_text.py fills in the placeholders."""

from typing import Final

from schemas.messages import Message

FACT_TEMPLATES: Final = {
    # What a discard does. Its `loss` is one of the clauses that follow.
    "throws": Message("Throwing {card} {loss}."),
    "cheapens": Message("Throwing {card} {loss}."),
    "quicker_but": Message("Throwing {card} is quicker, but {loss}."),
    "nearer_but": Message("Throwing {card} is nearer a win, but {loss}."),
    "if_hurried": Message("{move} offers a quicker way, but that way {loss}."),
    "nearer_if_cheap": Message(
        "Throwing {card} {loss}; it is nearer a cheap win, but sets the richer hand back."
    ),
    "ready_but_costs": Message(
        "Throwing {card} leaves you 听牌 for a smaller win ({hu} 胡, {chance} likely), but "
        "{loss}, which narrows the way to the larger hand."
    ),
    "nearer_but_costs": Message(
        "Throwing {card} is nearer a smaller win ({hu} 胡, {chance} likely), but {loss}, which "
        "narrows the way to the larger hand."
    ),
    "keeps_richer": Message(
        "Throwing {card} keeps the richer hand just as near ({hu} 胡, {distance} to go), but to "
        "make it you must pass up the cheap win."
    ),
    "richer_but": Message("Throwing {card} aims at more 胡, but {loss}."),
    "danger": Message("{card} is dangerous to throw now: {risk}."),
    "danger_unseen": Message("{card} is dangerous, with none on the table yet: {risk}."),
    "risk": Message("the risk of 点炮 is {chance}"),
    "risk_and_price": Message("the risk of 点炮 is {chance}, and you would pay about {points}"),
    "kills_hand": Message(
        "Throwing {card} leaves no winning hand that the remaining cards could make."
    ),
    "threw_wild": Message(
        "Throwing 别杠 gives up a card that can be any of {faces}, and scores as they do."
    ),
    "threw_flower": Message("{card} fits wherever the plain card does, and scores more."),
    "ready_but_narrow": Message(
        "Throwing {card} leaves you 听牌, but only on {faces} ({count} unseen)."
    ),
    "nearer_but_narrow": Message(
        "Throwing {card} looks nearer a win, but only {count} can bring you closer."
    ),
    "nearer_but_few": Message(
        "Throwing {card} looks nearer a win, but only {faces} can bring you closer ({count})."
    ),
    "ready_narrow_and_loses": Message(
        "Throwing {card} leaves you 听牌, but {loss}, and waits for only {count}."
    ),
    "narrow_and_loses": Message(
        "Throwing {card} looks nearer a win, but {loss}, and only {count} can bring you closer."
    ),
    # Clauses: what a discard gives up.
    "breaks_sentence": Message("breaks up {group}"),
    "breaks_kan": Message("breaks up your 坎 {group}"),
    "breaks_kou": Message("breaks up {group}, which could be your 口"),
    "one_short": Message("leaves too few {card} to keep all of {groups}"),
    "one_short_but_wild": Message(
        "leaves too few {card} to keep all of {groups} without spending a 别杠"
    ),
    "splits": Message("splits {group}"),
    "splits_pair": Message(
        "splits the pair {group}, which a third {character} would complete ({supply})"
    ),
    "splits_wait": Message("splits {group}, which {choice} would complete"),
    "splits_wait_for_another": Message(
        "splits {group}, which one more {character} would complete while {its_group} stays whole"
    ),
    "loses_regrouping": Message("gives up laying your melds again (换统) with a 统 of {group}"),
    "loses_fan": Message("leaves too few cards for the 泛"),
    "gives_up_start": Message("gives up the chance of building {sentence} on it"),
    "gives_up_kou": Message("gives up the chance of building your 口 on it"),
    "gives_up_kan": Message("gives up the chance of building a 坎 of {hu} 胡 on it"),
    "and_scorer": Message("{loss}, and gives up its {hu} 胡 with few to spare"),
    "and_short": Message("{loss}, and your quickest 圆 is then short of {least} 胡"),
    "and_then": Message("breaks up {group}, and so {result}"),
    "loses_scorer": Message("gives up a card worth {hu} 胡"),
    "loses_needed_hu": Message("gives up a card worth {hu} 胡, when 胡 are what the hand lacks"),
    "loses_jing": Message(
        "gives up a card worth {hu} 胡, and sets back a {kind} of {character}{with_wild}"
    ),
    "breaks_rich_kan": Message("breaks up your 坎 {group} ({worth})"),
    "splits_rich_pair": Message("splits {group}, which one more {card} would make a 坎 of {hu} 胡"),
    "spends_kan": Message("heads for a win without your 坎 {group} ({worth})"),
    "spends_kan_on": Message(
        "heads for a win that splits your 坎 {group} ({worth}) to fill {groups}"
    ),
    "forgoes_kan": Message("heads for a win that forgoes making {group} a 坎 of {hu} 胡"),
    "forgoes_kan_for": Message(
        "heads for a win that spends {group} on {groups}, when one more {card} would "
        "make a 坎 of {hu} 胡"
    ),
    "pair_stays_kou": Message(
        "heads for a win that needs {group} as the 口, when one more {card} would make a 坎 of "
        "{hu} 胡"
    ),
    "worth": Message("{hu} 胡"),
    "may_grow": Message("{hu} 胡, or {its_hu} as a 统"),
    "no_room_for": Message("heads for a win with no place for {card} and its 胡"),
    "forgoes_another_red": Message("heads for a win with one {sentence} fewer, and so 1 胡 less"),
    "forgoes_red": Message("heads for a win without {sentence} and its 1 胡"),
    # Missing a meld.
    "puts_off_meld": Message(
        "{move} puts off {meld}, which scores {hu} 胡 and would draw an extra card now."
    ),
    "slows_and_puts_off": Message("Throwing {card} {loss}; it also puts off {meld}."),
    "ready_but_puts_off": Message("Throwing {card} leaves you 听牌, but goes without {meld}."),
    "ready_but_costs_meld": Message(
        "Throwing {card} leaves you 听牌 for a smaller win ({hu} 胡, {chance} likely), but "
        "{loss}, which narrows the way to the larger hand with {meld}."
    ),
    "ready_without_meld": Message(
        "Throwing {card} leaves you 听牌, but for a far smaller win, such as {hu} 胡, unless you "
        "make {meld} later."
    ),
    "quicker_without_meld": Message(
        "Throwing {card} is quicker, but for a far smaller win, such as {hu} 胡, unless you make "
        "{meld} later."
    ),
    "dealer_may_wait": Message(
        "Passing costs the dealer nothing, as long as you make {meld} before you discard."
    ),
    "may_wait": Message("Passing costs little, as long as you make {meld} before you discard."),
    "tong_for_zhao": Message(
        "After passing you could still make a 统 of {character}, but that takes four of your "
        "own cards, where {meld} takes three."
    ),
    "misses_meld_of_kan": Message(
        "{move} misses {meld}, which draws a card at once and raises that group from {hu} 胡 "
        "to {its_hu}."
    ),
    "misses_meld": Message("{move} misses {meld}, which draws a card at once and scores {hu} 胡."),
    "misses_dui_hu": Message("Passing misses {meld}, a finished group worth {hu} 胡."),
    "pair_waits_on": Message(
        "Passing leaves your pair of {character} waiting for a third ({supply}), when this "
        "one completes it."
    ),
    "misses_dui_of_unfinished": Message(
        "Passing keeps your {character} in {groups}, when {meld} would make a finished group "
        "of them."
    ),
    "misses_dui": Message(
        "Passing turns down a {character} that would make a finished group with two of your cards."
    ),
    "misses_dui_of_kou": Message(
        "Passing leaves your pair of {character} as the 口, when {meld} would make it a whole "
        "group."
    ),
    "misses_dui_freeing": Message(
        "Passing turns down a {character} that makes a 对 at once, and frees {card} for {group}."
    ),
    "pass_is_short": Message(
        "Passing leaves your quickest 圆 short of {least} 胡, when {meld} scores {hu}."
    ),
    "pass_cheapens": Message("Without {meld}, the hand {loss}."),
    # Making a meld.
    "dui_risks": Message(
        "After {meld} you must throw {card} or another: its risk of 点炮 is {chance}."
    ),
    "meld_kills_hand": Message(
        "After {meld}, no winning hand can be made from the cards that are left."
    ),
    "other_meld_first": Message("{meld} is not the meld to make first."),
    "meld_takes_wild": Message("{meld} uses the 别杠 that you need for a {kind} of {character}."),
    "dui_for_zhao": Message(
        "{meld} scores {hu} 胡 and draws no card, though you hold enough for a 招, which scores"
        " {its_hu} and draws one."
    ),
    "dui_for_main_zhao": Message(
        "{meld} scores {hu} 胡 and draws no card, though you hold enough for a 招, which draws "
        "one and, doubled as 主精, scores {its_hu}."
    ),
    "fewer_flowers": Message(
        "{meld} scores {hu} 胡, where more flowers in it would make {its_hu}."
    ),
    "dui_of_kan": Message("{group} is a 坎 already, and so a finished group without {meld}."),
    "dui_spends_kan": Message(
        "{meld} breaks up your 坎 {group}, of {its_hu} 胡, for a meld of {hu} that can never grow."
    ),
    "dui_never_grows": Message(
        "{meld} is {hu} 胡 and can never grow, where drawing the third card makes a 坎 of {its_hu}."
    ),
    "dui_forgoes_tong": Message(
        "{meld} is {hu} 胡 and can never grow, where drawing the third card makes a 坎 of "
        "{its_hu}, which a fourth makes a 统."
    ),
    "meld_takes_from": Message("{meld} takes cards that you need for {groups}."),
    "dui_takes_for_nothing": Message(
        "{meld} takes cards that you need for {groups}, so it brings you no nearer, and it "
        "draws no card."
    ),
    "meld_takes_and_cheapens": Message(
        "{meld} takes cards that you need for {groups}, and {loss}."
    ),
    "meld_cheapens": Message("{move} {loss}."),
    "meld_fixes_wild": Message("{meld} ties down a 别杠 that could stand for any 精 in your hand."),
    "dui_breaks_tong": Message(
        "{meld} spends 别杠 on a meld of {hu} 胡, and breaks up {group}, which you could lay as a "
        "统 of {its_hu}."
    ),
    "dui_breaks_wild_kan": Message(
        "{meld} spends 别杠 on a meld of {hu} 胡 that can never grow, and breaks up your 坎 "
        "{group} ({worth})."
    ),
    "meld_locks": Message("{meld} ties down cards that could go into sentences."),
    "meld_narrows": Message("{meld} is a step nearer, but leaves only {count} to help you."),
    "last_dui": Message(
        "{meld} is the last 对 that these rules allow you, so no other pair can be claimed."
    ),
    "dui_scores_nothing": Message(
        "{meld} scores nothing and draws no card, and your quickest 圆 is then short of {least} 胡."
    ),
    "dui_no_nearer": Message("{meld} draws no card, and brings you no nearer to a win."),
    "dui_costs_draw": Message("{meld} draws no card, and you must then throw one."),
    "dui_leaves_bare": Message(
        "{meld} is a step nearer, but draws no card and scores {hu} 胡 where a 坎 scores {its_hu}, "
        "which leaves you a bare {least}."
    ),
    "dui_narrows_kan": Message(
        "{meld} is a step nearer, but breaks up your 坎 {group}, draws no card, and leaves only "
        "{count} to help you."
    ),
    "dui_narrows": Message(
        "{meld} is a step nearer, but draws no card and leaves only {count} to help you."
    ),
    # The better move. Its `gain` is one of the clauses that follow.
    "playable": Message("{move} is playable."),
    "not_the_best": Message("The hand has a card that it can better spare."),
    "prefers": Message("The coach prefers {move}."),
    "prefers_for": Message("The coach prefers {move}: {gain}."),
    "prefers_richer": Message("The coach prefers {move}, slower but richer: {gain}."),
    "prefers_further": Message("The coach prefers {move}, further off but richer: {gain}."),
    "prefers_quicker": Message("The coach prefers {move}, which is quicker: {gain}."),
    "best_move": Message("{move} is best."),
    "best_for": Message("{move} is best: {gain}."),
    "beats_for": Message("{move} is better than {rival}: {gain}."),
    "beats": Message("{move} is better than {rival}."),
    "meld_first": Message(
        "The coach prefers {move} now, heading for {hu} 胡{average}: putting it off only puts off "
        "its draw."
    ),
    # Clauses: what the better move gains.
    "waits": Message("you are 听牌 on {faces} ({count})"),
    "waits_widely": Message("you are 听牌, with {count} to win on"),
    "away": Message("you are {distance} from a win, and {count} can bring you closer"),
    "ready_instead": Message("{standing}, rather than {distance} from a win"),
    "nearer": Message("you are {its_distance} from a win rather than {n}"),
    "nearer_with_meld": Message(
        "you keep the {card} and draw a card at once, and with that meld made you lack "
        "{its_distance} rather than {n}"
    ),
    "wider": Message("{its_count} can bring you closer rather than {n}"),
    "wider_wait": Message("you have {its_count} to win on rather than {n}"),
    "wider_than": Message(
        "{its_count} can bring you closer, but after {rival} only {faces} ({n} unseen)"
    ),
    "wider_than_wait": Message(
        "you have {its_count} to win on, but after {rival} only {faces} ({n} unseen)"
    ),
    "farther_but_wider": Message(
        "it is a step further off, but {its_count} can help, and you win {its_chance} of the "
        "time rather than {chance}"
    ),
    "farther_and_wider": Message(
        "it is a step further off, but {its_count} can help rather than {n}, and you win "
        "{its_chance} of the time rather than {chance}"
    ),
    "odd_card_claimed": Message(
        "both plans lack {shared}, but its other card is a {its_card} that your pair can claim "
        "from anyone, where {rival} needs a {card} that no 对 can bring"
    ),
    "short_after": Message(
        "with {needed} it wins, but after {rival} that 圆 is short of {least} 胡"
    ),
    "and_because": Message("{gain}; for one, {lead}"),
    "wider_next": Message(
        "the next step is wider: given {card}, say, {its_count} can help, but after {rival} "
        "only {n}"
    ),
    "more_claims": Message(
        "of the cards that help, your pairs can claim {its_count} from anyone rather than {n} "
        "({faces} too)"
    ),
    "needs_flowers": Message("after {rival} every quickest win needs a flower or 别杠"),
    "and_flowers": Message("{gain}, and after {rival} every quickest win needs a flower or 别杠"),
    "spare_anyway": Message(
        "even after {rival} the plan has a {card} to spare, so it can go first"
    ),
    "as_lone_card": Message("that {card} goes with nothing else in your hand"),
    "as_dead_pair": Message("your two {character} can never be a 坎"),
    "as_extra_copy": Message("that {card} is one too many, since {groups} can do without it"),
    "waits_for_plain": Message(
        "others seldom throw a 精, and it waits for {its_count} of other kinds rather than {n}"
    ),
    "safer_hand": Message("the risk of 点炮 is {its_chance} rather than {chance}"),
    "so_likelier": Message("{gain}, and you win {its_chance} of the time rather than {chance}"),
    "wider_when_rich": Message(
        "for a win of {hu} 胡 or more, {its_count} can bring you closer rather than {n}"
    ),
    "but_rarer": Message(
        "{gain}; after {rival} a rich hand is still possible, but the cheap win usually comes first"
    ),
    "nearer_when_rich": Message(
        "for a win of {hu} 胡 or more, you lack {its_distance} rather than {n}"
    ),
    "and_leads": Message(
        "{gain}; {rival} leaves that open too, but the coach's way is easier: {lead}"
    ),
    "with_hu_to_spare": Message("a 对 scores less than a 坎, so spare 胡 matter, and {lead}"),
    "melds_now": Message("it scores {hu} 胡, and draws an extra card at once"),
    "stays_ready": Message("you are still 听牌, score its {hu} 胡, and draw a card at once"),
    "melds_for": Message("it draws a card at once, and heads for {hu} 胡{average}"),
    "melds_twice": Message(
        "the {card} in your hand then makes it a 泛 of {hu} 胡, so you draw two cards and head "
        "for {its_hu} 胡{average}"
    ),
    "and_fan": Message(
        "{gain}; the {card} in your hand then makes it a 泛 of {hu} 胡, and draws again"
    ),
    "same_hand_nearer": Message(
        "for a win of {hu} 胡 or more, you lack {its_distance} rather than {n}, and win "
        "{its_chance} of the time rather than {chance}"
    ),
    "same_hand_wider": Message(
        "for a win of {hu} 胡 or more, {its_count} can help rather than {n}, and you win "
        "{its_chance} of the time rather than {chance}"
    ),
    "and_richer": Message("{gain}; it also heads for {its_hu} 胡 rather than {hu}"),
    "and_risks": Message("{gain}; throwing {card} also has a risk of 点炮 ({chance})"),
    "and_likelier": Message("{gain}; you also win {its_chance} of the time rather than {chance}"),
    "and_pays": Message("{gain}; wins also pay {more}"),
    "keeps_for_larger": Message(
        "you keep the {card} and draw a card at once, so going for the larger hand wins "
        "{its_chance} of the time rather than {chance}"
    ),
    "keeps_and_draws": Message(
        "you keep the {card} and draw a card at once, and win {its_chance} of the time rather "
        "than {chance}"
    ),
    "only_then": Message("{gain}; only then can {faces} help"),
    "such_as": Message("{gain}; only then can {faces} and others help"),
    "more_hu": Message("it heads for {its_hu} 胡 rather than {hu}"),
    "likelier": Message("you win {its_chance} of the time rather than {chance}"),
    "draws_first": Message("you see one more card before you choose what to throw"),
    "draws_now": Message(
        "its extra card is one more chance, and you win {its_chance} of the time rather than "
        "{chance}"
    ),
    "draws_and_wider": Message(
        "it lacks one more card but draws one at once, {its_count} can help rather than {n}, and "
        "you win {its_chance} of the time rather than {chance}"
    ),
    "draws_and_scores": Message(
        "you draw a card and head for {its_hu} 胡 rather than {hu}, and win {its_chance} of the "
        "time rather than {chance}"
    ),
    "draws_in_time": Message(
        "the wall has only {count} left, so that draw counts, and you win {its_chance} of the "
        "time rather than {chance}"
    ),
    "nearer_than_dui": Message(
        "you lack {its_distance}, against {n} after the 对 and throwing {card}, and win "
        "{its_chance} of the time rather than {chance}"
    ),
    "wider_than_dui": Message(
        "{its_count} can help, against {n} after the 对 and throwing {card}, and you win "
        "{its_chance} of the time rather than {chance}"
    ),
    "wider_than_any_dui": Message(
        "{its_count} can help, against at most {n} when as near after the 对, and you win "
        "{its_chance} of the time rather than {chance}"
    ),
    "farther_than_dui": Message(
        "it is a step further off, but {its_count} can help, against {n} after the 对 and "
        "throwing {card}, and you win {its_chance} of the time rather than {chance}"
    ),
    "loses_no_draw": Message("a 对 would cost you a draw"),
    "keeps_last_draw": Message(
        "the wall has only {count} left, so a 对 may cost you your last draw, and you win "
        "{its_chance} of the time rather than {chance}"
    ),
    "keeps_draw": Message(
        "you keep your turn to draw, and win {its_chance} of the time rather than {chance}"
    ),
    "draws_sooner": Message(
        "your next draw comes sooner, and you win {its_chance} of the time rather than {chance}"
    ),
    "richer_by_growth": Message("its 坎 of {character} may yet become a 统, so wins pay {more}"),
    "next_step": Message(
        "it heads for {its_hu} 胡 and {its_points}, where {hu} 胡 is only {points}, and "
        "wins pay {more}"
    ),
    "richer_too": Message("wins also pay {more}"),
    "richer": Message("wins pay {more}"),
    "richer_later": Message(
        "these plans do not show it, but with later draws wins are expected to pay {more}"
    ),
    "richer_hand": Message("it heads for {its_hu} 胡 rather than {hu}, and wins pay {more}"),
    "and_wider": Message("{its_count} can help you rather than {n}, and {gain}"),
    "safer": Message("the risk of 点炮 is {its_chance} rather than {chance}"),
    "safer_too": Message("it is also safer, with a risk of 点炮 of {its_chance} against {chance}"),
    "and_safer": Message("{gain}; the risk of 点炮 is also {its_chance} rather than {chance}"),
    "safer_seen": Message(
        "a {character} has been thrown before, and the risk of 点炮 is {its_chance}"
    ),
    "meld_sooner": Message(
        "you will want that meld anyway, and the sooner its card comes the better you can "
        "choose what to throw"
    ),
    "no_discard": Message("you need not throw a card yet"),
    # Why a card can go.
    "lone_card": Message("{card} goes with nothing else in your hand."),
    "extra_copy": Message("This {card} is one too many: {groups} can do without it."),
    "dead_pair": Message("Your two {character} can never be a 坎: the rest are gone."),
    "dead_sentence": Message("{card} needs a {character} for {sentence}, and none is left."),
    "thin_sentence": Message(
        "{card} needs a {character} for {sentence}, and those are scarce ({supply})."
    ),
    # Where little can be done.
    "forced": Message("There is no other choice."),
    "hopeless": Message("No winning hand can be made from the cards that are left."),
    "long_shot": Message(
        "This hand is all but hopeless: even the coach would win it under 2% of the time."
    ),
    "safest": Message("{card} is the safest card to throw: its risk of 点炮 is {chance}."),
    # Winning, or playing on.
    "wins": Message("The hand wins, with {hu} 胡 for {points}."),
    "missed_win": Message("You could have won, with {hu} 胡 for {points}."),
    "playing_on": Message("Playing on wins only {chance} of the time."),
    "early_win": Message("Winning now takes just {points}, for {hu} 胡."),
    "plays_on": Message(
        "The coach prefers {move}, {aim}: {still_ready}playing on wins {chance} of the time, large "
        "or small, for {points} on average{with_later}."
    ),
    "aims_at": Message("heading for {its_hu} 胡 and {its_points}"),
    "aims_to_grow": Message(
        "heading for {its_hu} 胡, and {hu} more if another {character} joins {group}"
    ),
    "aims_at_fan": Message("and at once its 泛, heading for {its_hu} 胡"),
    "aims_at_held_tong": Message("keeping {group} for a 统 and {its_hu} 胡"),
    "aims_at_tong": Message("waiting for a {card} to make {group} a 统, and {its_hu} 胡"),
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
    "hu_by_growth": Message("One more {card} would allow {meld}, for {hu} 胡 more."),
}
