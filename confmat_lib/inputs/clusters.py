"""Rows that belong to one person or account, and so are not independent."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.inputs.cases import Cases

FEWEST_REPEATED = 20
_WHO = (
    "customer|cust|client|patient|user|account|acct|subject|person|member|participant|student|"
    "employee|subscriber|borrower|applicant|respondent|visitor|cardholder|household|speaker|author"
)
_WHICH = "id|uid|uuid|guid|no|nr|nbr|num|number|name|key|code|hash|ref|email|identifier"
# customer, anon_user_id and 客户编号, but not customer_age, account_type or new_user.
_NAMES_SOMEONE = re.compile(
    rf"(?:id )?(?:{_WHO})|(?:.* )?(?:{_WHO}) ?(?:{_WHICH})|uid|mrn"
    r"|(?:客户|顾客|用户|患者|病人|账户|帐户|会员|受试者|学生|员工)"
    r" ?(?:id|号|编号|编码|名|名称|姓名)?|账号|帐号|病历号"
)


def names_someone(heading: str) -> bool:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", heading)
    return bool(_NAMES_SOMEONE.fullmatch(" ".join(words.casefold().split())))


def with_clusters(cases: Cases, ids: Mapping[str, NDArray[Any]], *, asked: bool) -> Cases:
    """Of several columns, the one with the biggest clusters. A row with no id stands alone."""
    found = []
    for name, values in ids.items():
        codes, distinct = pd.factorize(values)
        sizes = np.bincount(codes[codes >= 0], cases.counts(codes >= 0))
        codes[codes < 0] = len(distinct) + np.arange(np.count_nonzero(codes < 0))
        if asked or np.count_nonzero(sizes > 1) >= FEWEST_REPEATED:
            found.append((np.square(sizes, dtype=float).sum(), name, codes))
    if not found:
        return cases
    _size, name, codes = max(found, key=lambda candidate: candidate[0])
    return replace(cases, cluster=codes, cluster_name=name)
