package main

import "os"

var seedFiles = map[string]string{
	"seeds.yaml": `
- [Microsoft, Redmond]
- [Apple, Cupertino]
- [Wells Fargo, San Francisco]
- [Toyota, Toyota City]
- [Netflix, Los Gatos]`,
	"other.yaml": `
- [Amazon, Seattle]
- [Intel, Santa Clara]
- [Pfizer, New York]
- [Walmart, Bentonville]
- [Delta Air Lines, Atlanta]`,
	"founder.yaml": `
relation: founder
object: PER
cardinality: many
tuples:
  - [Microsoft, Bill Gates]
  - [Amazon, Jeff Bezos]
  - [Apple, Steve Jobs]
  - [Facebook, Mark Zuckerberg]
  - [SpaceX, Elon Musk]`,
}

func writeSeeds() {
	for name, text := range seedFiles {
		check(os.WriteFile(name, []byte(text), 0o644))
	}
}
