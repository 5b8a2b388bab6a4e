"""Chinese for the words in the code of the first Chinese lessons, which learners still hold.

Later lessons have their strings translated in the notebook itself, so nothing is added here.
"""

from confmat_lib.display.language import current_language

_CHINESE = {
    "bug caught": "发现故障",
    "bug missed": "漏报故障",
    "false alarm": "误报",
    "quiet night": "一夜无事",
    "fraud caught": "查出欺诈",
    "fraud missed": "漏报欺诈",
    "wrongly blocked": "误拦",
    "passed": "放行",
    "spam caught": "拦下垃圾邮件",
    "spam let in": "漏掉垃圾邮件",
    "mail lost": "误拦正常邮件",
    "mail kept": "保留正常邮件",
    "illness found": "查出疾病",
    "illness missed": "漏诊",
    "false scare": "误诊",
    "rightly cleared": "正确排除",
    "cat": "猫",
    "dog": "狗",
    "rabbit": "兔",
    "Heatmap of the six photos": "六张照片的热力图",
    "predicted": "预测",
    "actual": "实际",
    "cancer found": "查出癌症",
    "cancer missed": "漏诊癌症",
    "two measurements": "两项测量值",
    "all of them": "全部测量值",
}


def translate(word: str) -> str:
    """One of those words in the language that is set. Other text is unchanged."""
    return _CHINESE.get(word, word) if current_language() == "zh" else word
