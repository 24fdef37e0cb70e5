"""Tables with no ASCII word in them, so that any such word on screen is ours."""

import numpy as np
import pandas as pd


def orchard(target="品质", n_rows=240):
    """Numbers, dates and categories with missing values, an identifier and a class. The last column is the target."""
    rng = np.random.default_rng(0)
    sugar, colour = rng.normal(12, 2, n_rows).round(1), rng.choice(list("青黄红紫白黑"), n_rows)
    price = (sugar + 3 * (colour == "红") + rng.normal(size=n_rows)).round(2)
    columns = {
        "编号": np.arange(1, n_rows + 1),
        "糖度": np.where(rng.random(n_rows) < 0.1, np.nan, sugar),
        "重量": rng.integers(100, 300, n_rows),
        "颜色": np.where(rng.random(n_rows) < 0.1, "", colour),
        "日期": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 300, n_rows), "D"),
        target: price if target == "价格" else np.where(price > 14, "好", "差"),
    }
    return pd.DataFrame(columns).to_csv(index=False)


# Each gives a warning or an error.
FAULTY = [
    "",
    "甲\n1\n2\n",
    "甲,乙\n1,好\n2,好\n3,差\n4,\n5,差\n",
    "标题\n\n甲;乙;丙\n1,5;01/02/2024;好\n2,5;03/04/2024;差\n3,5;05/06/2024;\n4,5;07/08/2024;好\n",
    "甲,甲,乙,丙\n" + "".join(f"{i % 7},{i % 3},恒,{'好差'[i % 7 > 3]}\n" for i in range(300)) + "1,2\n",
    "甲,乙\n" + "".join(f"{'若干' if i == 5 else i % 9},{'好差'[i % 2]}\n" for i in range(80)),
]
