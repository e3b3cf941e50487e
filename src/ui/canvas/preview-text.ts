import { formatNotes, say, t } from "../../foundry/text";
import type { Forecast } from "../../movement/forecast";
import type { JumpForecast } from "../../movement/gap-question";
import { existing } from "../../referee/guards";
import { totalFeet } from "../../rules/fall-parts";
import type { Scale } from "../../rules/lengths";
import type { Test } from "../../rules/plan";
import type { Course } from "../../terrain/course";
import { costOf, listBriefly, percentOf } from "../cost";

function describeJump({ width, beyond, test, chance }: JumpForecast, scale: Scale): string {
  const values = { feet: width };
  if (!test) return t(beyond ? "Preview.Jump.beyond" : "Preview.Jump.within", values, scale);
  if (chance !== undefined) return t("Preview.Jump.chance", { ...values, chance: percentOf(chance) }, scale);
  return test.dc === undefined
    ? t("Preview.Jump.dexterity", values, scale)
    : t("Preview.Jump.dc", { ...values, dc: test.dc }, scale);
}

const describeClimb = (test: Test): string =>
  "percent" in test
    ? t("Preview.climbs", { chance: percentOf(test.percent / 100) })
    : t("Preview.climbsDc", { dc: existing(test.dc) });

const describeRope = (chance: Forecast["rope"]): string | false =>
  chance !== undefined && (chance === null ? t("Preview.ropeMay") : t("Preview.rope", { chance: percentOf(chance) }));

type Prospects = Omit<Forecast, "from" | "radius" | "course"> & { course: Pick<Course, "legs" | "landing"> };

/** What the preview says of a fall. */
export function describeForecast(forecast: Prospects, scale: Scale): string {
  const { course, footing, climbing, climbable, catching, outcomes, jump, carried = [] } = forecast;
  const feet = totalFeet(course);
  const slips =
    footing &&
    ("percent" in footing
      ? t("Preview.slips", { chance: percentOf(1 - Math.max(0, footing.percent) / 100) })
      : t("Preview.slipsDc", { dc: existing(footing.dc) }));
  const catches =
    catching &&
    ("percent" in catching
      ? t("Preview.catches", { chance: percentOf(Math.min(1, catching.percent / 100)) })
      : t("Preview.catchesDc", { dc: existing(catching.dc) }));
  const lines = outcomes.map((odds) => {
    const given = formatNotes(
      listBriefly(odds.given, ({ why, success }) => t(success ? "Preview.passed" : "Preview.failed", { test: why })),
    );
    const cost = say(costOf(odds, given ? undefined : feet), scale);
    const down =
      odds.damage || odds.mean > 0
        ? odds.down && t("Preview.down", { chance: percentOf(odds.down) })
        : t("Preview.out", { chance: percentOf(odds.knockout) });
    return given
      ? t("Preview.given", { given, cost: [cost, down].filter(Boolean).join(" · ") })
      : [cost, down].filter(Boolean).join("\n");
  });
  return [
    jump && describeJump(jump, scale),
    climbing && describeClimb(climbing),
    slips,
    catches,
    describeRope(forecast.rope),
    outcomes.length > 1 && t("Preview.feet", { feet }, scale),
    ...lines,
    carried.length > 0 && t("Preview.carried", { count: carried.length, names: carried }),
    climbable && t("Preview.climbHint"),
  ]
    .filter(Boolean)
    .join("\n");
}
