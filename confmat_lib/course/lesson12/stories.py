"""The businesses that a case can be about."""

from typing import NamedTuple

from confmat_lib.display.language import N_


class Story(NamedTuple):
    opening: str
    positive: str
    negative: str
    early: str  # a column that is known when the decision is made
    early_means: str
    late: str  # one that is filled in afterwards
    late_means: str


STORIES = (
    Story(
        N_(
            "An online shop wants to catch orders that are paid for with a stolen card. A model "
            "will score each order at the moment when it is placed. Staff will check the flagged "
            "orders before they are sent."
        ),
        "stolen",
        "honest",
        "failed_payments",
        N_("how many payments failed before this order went through"),
        "complaints",
        N_("how many complaints we have received about this order"),
    ),
    Story(
        N_(
            "An insurance company wants to catch false claims. A model will score each claim at "
            "the moment when it arrives. Staff will check the flagged claims before they are paid."
        ),
        "false_claim",
        "honest",
        "earlier_claims",
        N_("how many claims the customer made in the years before this one"),
        "lawyer_letters",
        N_("how many letters our lawyers have written about this claim"),
    ),
    Story(
        N_(
            "A lender wants to catch loans that will not be repaid. A model will score each "
            "application at the moment when it arrives. Staff will check the flagged applications "
            "before any money is lent."
        ),
        "unpaid",
        "repaid",
        "other_loans",
        N_("how many other loans the customer had on the day of the application"),
        "reminders",
        N_("how many reminders we have sent about this loan"),
    ),
)
