package main

// englishNames replace the names that the sources give but English text seldom uses.
var englishNames = map[string]string{
	"New York City": "New York", "Washington, D.C.": "Washington", "Frankfurt am Main": "Frankfurt", "Köln": "Cologne",
	"Nürnberg": "Nuremberg", "Genève": "Geneva", "Göteborg": "Gothenburg", "Antwerpen": "Antwerp", "Gent": "Ghent",
	"Sevilla": "Seville", "Brugge": "Bruges", "Hannover": "Hanover", "Montréal": "Montreal", "Zürich": "Zurich",
	"Manhattan": "New York", "Québec": "Quebec City", "Århus": "Aarhus", "Rheinland-Pfalz": "Rhineland-Palatinate",
}

// alsoKnownAs are everyday names that the sources lack or bury among foreign ones.
var alsoKnownAs = map[string][]string{
	"London": {"City of London"}, "New York": {"NYC"}, "Los Angeles": {"LA"}, "Washington": {"Washington DC"}, "Bengaluru": {"Bangalore"},
	"Mumbai": {"Bombay"}, "Chennai": {"Madras"}, "Kolkata": {"Calcutta"}, "Gurgaon": {"Gurugram"}, "Kyiv": {"Kiev"},
	"United States": {"US", "America"}, "United Kingdom": {"Britain"}, "Türkiye": {"Turkey"}, "South Korea": {"Korea"},
	"China": {"PRC", "Mainland China"},
}

// abbreviations of regions, beside the postal and newspaper ones that the sources give for US states.
var abbreviations = map[string][]string{
	"District of Columbia": {"DC"}, "California": {"Cal."}, "Texas": {"Tex."}, "Pennsylvania": {"Penn."}, "Wisconsin": {"Wisc."},
	"Ontario": {"ON", "Ont."}, "Quebec": {"QC", "Que."}, "British Columbia": {"BC"}, "Alberta": {"AB", "Alta."},
	"Manitoba": {"MB"}, "Saskatchewan": {"SK", "Sask."}, "Nova Scotia": {"NS"}, "New Brunswick": {"NB"},
	"New South Wales": {"NSW"}, "Victoria": {"VIC"}, "Queensland": {"QLD"}, "Tasmania": {"TAS"}, "Western Australia": {"WA"},
	"Australian Capital Territory": {"ACT"},
}
