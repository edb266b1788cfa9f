package label

import "strings"

// A Sense is a set of things that a word can mean in a heading.
type Sense uint64

// The senses. Those that are not exported only qualify another word.
const (
	Criterion Sense = 1 << iota
	Aspect
	Topic // heads criteria where there are weights, and otherwise anything
	Alternative
	Group
	Weight
	Importance
	Priority // speaks of importance, but may be a name or a rank
	Direction
	Sum
	Weighted
	Score
	Summary
	Rescaled
	Raw
	Rank
	Remark
	Verdict
	Change
	Quantity
	Statistic
	Bound
	Floor // a bound below which is too little
	Must
	Requirement
	Negation
	Baseline
	Percent
	Serial
	Burden // a cost or a risk
	benefit
	cost
	code
	rater
	mass
	subtotal
	tally
	plus
	minus
	difference
	ceiling
	outOf
	worst
	best
	times
	ofWeight
	ofTotal
	ofTally
	ofID
	filler
)

// senses is never written after this.
var senses = index(map[Sense]string{
	Criterion: "criterion criteria criterias kriterium kriterien critère critères critere criterio criterios critério" +
		" critérios criteri kriteria kryterium критерий критерии 基準 評価基準 評価項目 評価軸 标准 准则 评估维度 评价维度 기준",
	Aspect: "factor factors dimension dimensions aspect aspects attribute attributes driver drivers" +
		" requirement requirements consideration considerations concern quality axis capability 维度",
	Alternative: "alternative alternatives option options candidate candidates choice choices approach approaches" +
		" solution solutions vendor vendors supplier suppliers concept concepts proposal variant optionen" +
		" alternativen variante alternativa opción opção opzione вариант 方案 选项 選択肢 案 대안",
	Topic: "feature features need needs want wants metric metrics measure parameter parameters property characteristic" +
		" objective objectives goal goals question topic capabilities qualities principle value values",
	Group:  "category categories group section area theme tier type class kategorie catégorie categoría categoria",
	Serial: "# № id no nr num number ref idx",
	code:   "code key index",
	ofID:   "s sl req",
	rater:  "rater reviewer evaluator assessor judge scorer",

	Weight: "weight weights weighting weightings weightage wt wgt wght gewicht gewichtung poids" +
		" pondération peso pesos ponderación waga vikt weging bobot вес 权重 權重 重み ウェイト 가중치",
	Importance: "w gew imp importance mult multiplier coefficient factor faktor wichtigkeit importancia importância importanza 重要度",
	Priority:   "priority priorities prio priorität priorité prioridad important significance criticality emphasis relevance care matter matters how",
	Burden: "cost costs price expense fee fees risk risks effort complexity difficulty overhead burden latency kosten preis risiko aufwand" +
		" tco capex opex lock lockin debt downtime delay exposure penalty penalties",
	ofWeight:    "relative normalized normalised in of default assigned value global final to",
	Percent:     "% pct percent percentage",
	mass:        "kg g mg lb lbs oz grams tons t kb",
	Direction:   "direction directions type goal objective sense optimize optimise optimization optimisation polarity preference richtung",
	benefit:     "benefit beneficial max maximize maximise maximum higher ↑",
	cost:        "cost min minimize minimise minimum lower ↓",
	worst:       "worst",
	best:        "best",
	Must:        "must musts required mandatory gate knockout",
	Requirement: "requirement requirements constraint constraints",
	Negation:    "no not never without",
	Baseline:    "baseline datum reference ref",

	Sum: "total totals sum σ ∑ summe gesamt gesamtpunktzahl gesamtsumme nutzwert somme suma soma totale" +
		" totaal итого итог сумма 合计 总分 总计 合計 総合 合計点 합계 총점 加权总分 加权得分",
	Weighted: "weighted wtd gewichtet gewichtete gewichteter pondéré pondérée ponderado ponderada" +
		" ponderato взвешенный 加权 加权总分 加权得分 가중",
	Score: "score scores rating ratings marks points pts raw punkte bewertung ergebnis puntuación puntaje" +
		" pontuação punteggio балл оценка 得分 评分 スコア 점수",
	Summary:  "overall final net result composite aggregate",
	Rescaled: "average avg mean normalized normalised percentage percent % moyenne promedio média durchschnitt mittelwert 平均",
	Raw:      "unweighted raw simple plain ungewichtet",
	times:    "× x",
	ofTotal:  "grand utility out of max value weight weights by the all scale to on",
	subtotal: "subtotal subtotals sub zwischensumme 小计 小計",
	plus:     "+ plus pluses plusses positive positives",
	minus:    "- minus minuses negative negatives",
	tally:    "s same sames better worse zeros 0s 0",
	ofTally:  "of number count no # than as",

	Remark: "note notes comment comments remark remarks rationale reason reasons reasoning why justification description" +
		" details evidence explanation definition status unit units source pros cons best" +
		" bemerkung bemerkungen kommentar notizen notas commentaire 备注 说明 備考 비고",
	Verdict:    "winner verdict decision recommendation recommended outcome selected chosen continue",
	Rank:       "rank ranks ranked ranking place rang platz 排名 順位 순위",
	difference: "difference diff differenz δ ∆",
	Change:     "delta gap change margin advantage improvement lead spread variance",
	ceiling:    "max maximum possible",
	outOf:      "out",
	Quantity: "count qty quantity stock amount default min max minimum maximum mean median files lines tests" +
		" passed failed pass fail skipped open closed done hours days height width length calls errors warnings items" +
		" likelihood probability severity critical high medium low target threshold actual rate q1 q2 q3 q4 reps sets",
	Bound:     "min max minimum maximum target threshold limit actual",
	Floor:     "min minimum threshold",
	Statistic: "std stdev stddev sd deviation variance median",
	filler:    "is better the key short final and for overall order available out of value",
})

func index(vocabularies map[Sense]string) map[string]Sense {
	senses := map[string]Sense{}
	for sense, words := range vocabularies {
		for word := range strings.FieldsSeq(words) {
			senses[word] |= sense
		}
	}
	return senses
}
