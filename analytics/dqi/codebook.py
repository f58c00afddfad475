"""The twelve indicators of Fournier-Tombs and MacKenzie (2021), with this project's rules for coding them."""

RULES = {
    "interruption": "Does it open by breaking into another's turn? Heckles, unbidden requests to yield and the chair "
    "cutting a speaker off count. Being handed the floor, or resuming, does not.",
    "explanation": "Does it back a claim, opinion or question with a sentence or more of facts or background? "
    "Procedure, greetings and lists of guests do not count.",
    "causal_reasoning": "Does it say outright that one thing of substance causes, justifies or is the aim of another? "
    "Facts merely set side by side, and reasons for procedure, do not count.",
    "narrative": "Does it tell what happened to the speaker or to a particular person or family? A tribute's life "
    "story counts. A bill's history, figures and hypotheticals do not.",
    "question": "Does it seek information, a view or a commitment on a matter of substance, with or without a "
    "question mark? Rhetorical questions and routine requests do not count.",
    "response": "Does it take up the substance of a question just put to the speaker? A no or half an answer counts. "
    "Evasion, yielding and consenting do not.",
    "advocacy": "Does it stand up for the interests of a particular group or place, such as farmers or constituents? "
    "Mentioning or honouring them, or speaking for a party or for everyone, does not count.",
    "public_interest": "Does it tie a claim or policy to the good of the whole community, its taxpayers, security, "
    "democracy or future? Merely naming the country does not count.",
    "disrespect": "Does it insult or mock members, a party or the government, or attack their honesty, motives or "
    "competence? Firm criticism of a policy, or of criminals or foreign regimes, does not count.",
    "respect": "Does it thank, praise, welcome, congratulate, console or apologise to someone? Formulas such as "
    "'Thank you, Mr. Speaker' or thanks for yielding do not count.",
    "counterarguments": "Does it bring up an opposing argument or piece of evidence, and rebut or concede it? "
    "Attacking something without taking up the case for it does not count.",
    "constructive_proposal": "Does it urge a specific remedy, alternative or compromise? 'Vote yes', praise for "
    "others' measures, reports of work under way and procedural motions do not count.",
}
INDICATORS = tuple(RULES)
NEGATIVE = ("interruption", "disrespect")
SIGNS = tuple(-1 if name in NEGATIVE else 1 for name in INDICATORS)
BASE_SCORE = len(NEGATIVE)
ACCEPTABLE_F1 = 0.70
