"""What a verb, adjective or noun does to the clause that it governs."""

from analytics.narratives.syntax import words

DENYING = words(
    """deny fail refuse decline neglect omit doubt dispute disagree reject refute disprove pretend cease quit avoid
    prevent prohibit forbid bar ban preclude block stop discourage deter dissuade refrain resist oppose hesitate
    unable unwilling reluctant incapable impossible false untrue unlikely doubtful skeptical sceptical unconvinced
    inconceivable nonsense myth lie fallacy fiction misconception failure refusal inability reluctance unwillingness
    denial rule_out give_up put_off delay postpone defer"""
)
DESIRING = words(
    """want wish hope urge ask call demand request encourage intend plan try seek attempt propose recommend promise
    pledge vow aim strive struggle prefer like love pray beg implore invite challenge advise instruct direct order press
    push expect commit offer threaten work fight look ensure insure assure_that require mandate design mean_to deserve
    important essential necessary critical vital imperative crucial eager willing ready prepared determined committed
    anxious keen hopeful time goal objective purpose intention intent desire effort proposal commitment duty
    responsibility obligation mission priority prayer recommendation requirement need agree_to"""
)
MODAL = {
    "have": "have to",
    "need": "need to",
    "ought": "ought to",
    "go": "going to",
    "get": "have to",
    "able": "can",
    "capable": "can",
    "afford": "can",
    "suppose": "supposed to",
    "likely": "likely to",
    "possible": "may",
    "probable": "likely to",
    "about": "about to",
    "bound": "bound to",
    "stand": "likely to",
    "risk": "may",
    "afraid": "may",
    "fear": "may",
    "worry": "may",
}
# The clause happens when its governor does: "continues to build", "was forced to close".
IMPLYING = words(
    """continue begin start keep manage choose decide vote opt happen tend seem appear come use proceed dare bother end
    remain help force compel cause make lead drive see watch hear find leave serve prove turn resume finish enjoy
    proud pleased glad happy honored honoured delighted fortunate privileged sorry sad quick first decision
    succeed successful success instrumental effective assist persist engage participate join result go_on carry_on
    end_up"""
)
PERMITTING = words("allow enable let permit authorize authorise empower entitle free eligible")
BELIEVING = words("believe think feel suppose guess reckon suspect consider imagine sure certain confident convinced")
REPORTING = BELIEVING | words(
    """say claim argue tell allege assert contend insist maintain suggest state declare write report announce testify
    estimate predict project warn complain charge accuse assure conclude explain add reply respond answer inform hear
    read note mention indicate submit agree assume imply boast convince persuade promise expect rule hold determine
    comment observe proclaim reiterate repeat stress emphasize emphasise swear teach quote ask advise guarantee"""
)
# True whoever says it, and even when the governor is negated: "they do not realise that".
PRESUPPOSING = words(
    """know realize realise recognize recognise remember recall remind forget understand notice discover learn regret
    admit acknowledge concede point appreciate ignore aware unaware surprise wonder_that coincidence secret accident
    shame fact reality truth"""
)
REPORTING_NOUNS = words(
    """claim argument idea notion allegation assertion suggestion belief view theory assumption charge accusation
    contention impression perception statement report rumor rumour premise proposition opinion position line excuse
    story estimate prediction message conclusion understanding feeling sense"""
)
SUPPOSING = words("suppose assume imagine provided providing assuming supposing event case possibility chance risk")
CONDITIONAL_MARKS = words("if unless whether until till lest provided providing assuming")
HEARSAY = words("allegedly supposedly reportedly purportedly ostensibly apparently")
