package data

import (
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// csvWith reads CSV with options that are written as JSON, or with none for "".
func csvWith(written string) reader {
	return func(file *source.File) (value.Value, error) {
		options, _ := JSON(source.NewFile("options", written))
		table, err := CSV(file, options)
		if err != nil {
			return nil, err
		}
		return table.Rows, nil
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const want = `[{"name":"Ada, A","hours":7.5,"senior":true},{"name":"Bé","hours":1200,"senior":null}]`
	for _, text := range []string{
		"name,hours,senior\n\"Ada, A\",7.5,true\nBé,1200,\n",
		"name;hours;senior\nAda, A;7,5;TRUE\nBé;1200;",
		"name\thours\tsenior\nAda, A\t7.5\tTrue\nBé\t1200\tN/A\n",
		"sep=|\nname|hours|senior\n\"Ada, A\"|7.5|true\nBé|1200|\n",
		"| name | hours | senior |\n| :--- | ---: | - |\n| Ada, A | 7.5 | true |\n| Bé | 1200 | |\n",
		" name , hours\u00a0, senior\n\n \"Ada, A\", 7.5 ,true\n,,\nBé,1200,\n,,\n",
		",name,,hours,senior,\n,\"Ada, A\",,7.5,true,\n,Bé,,1200,,\n",
		"Rota for March,,\n,,\nname,hours,senior\n\"Ada, A\",7.5,true\nBé,1200,\n",
		"Rota, March\nDraft\nname;hours;senior\nAda, A;7,5;true\nBé;1200;\n",
	} {
		check(t, csvWith(""), [][2]string{{text, want}})
	}
}

func TestOnlyAPlainNumberIsANumber(t *testing.T) {
	check(t, csvWith(""), [][2]string{
		{"a,b\n", `[]`},
		{"zip\n01234\n99999", `[{"zip":"01234"},{"zip":"99999"}]`},
		{"a,b\n1,NA\nx,y", `[{"a":"1","b":"NA"},{"a":"x","b":"y"}]`},
		{"name,rooms\nAnn,101 102\nBob,103", `[{"name":"Ann","rooms":"101 102"},{"name":"Bob","rooms":"103"}]`},
		{"name,grade\nAnn,3-\nBob,2", `[{"name":"Ann","grade":"3-"},{"name":"Bob","grade":"2"}]`},
		{"a,b,c\n(3),+4412,-3\n4,5,1.250", `[{"a":"(3)","b":"+4412","c":-3},{"a":"4","b":"5","c":1.25}]`},
		{"a,b\n12345678901234567890,inf", `[{"a":"12345678901234567890","b":"inf"}]`},
		{"who,can\nAda,x;y\nBen,y;z", `[{"who":"Ada","can":"x;y"},`},
		{",A,B\nA,0,1", `[{"":"A","A":0,"B":1}]`},
		{"a,b\n\"x\n\"\"y\",2024-01-02", `[{"a":"x\n\"y","b":"2024-01-02"}]`},
		{"item\tsize\nTV\t32\"\nPC\t24\"", `[{"item":"TV","size":"32\""},{"item":"PC","size":"24\""}]`},
		{"season,days\nSpring,4\nWinter,2\nSummer,6", `[{"season":"Spring","days":4},{"season":"Winter","days":2},{"season":"Summer","days":6}]`},
		{"n,a,b,c\nx,1,2,3\ny,1,2,3", `[{"n":"x","a":1,`},
		{"a,b\nx,1\ny,2\nTotal Energies,9", `[{"a":"x","b":1},`},
	})
}

func TestCSVRefusesToGuess(t *testing.T) {
	check(t, csvWith(""), [][2]string{
		{"\n,,\n", "f:1:1: this file is empty"},
		{"1,2\n3,4", "f:1:1: this line holds data"},
		{"a,a\n1,2", `f:1:3: two columns are named "a"`},
		{"a,b\n1,2\n3", "f:3:1: this row has only 1 of the 2 cells"},
		{"a,b\n1,2,5", "f:2:5: this cell is in a column that line 1 does not name"},
		{"Ward 7;Jan;;\nName;Mo;Tu;We\nA;L;;", "f:1:1: this line names fewer columns than line 2 fills"},
		{"a,b\n1,2\na,b", "f:3:1: this row repeats the header"},
		{"a,b\n,kg\nx,1\ny,2", "f:2:2: this row seems to hold units"},
		{"a,b\nx,1\nSubtotal,1\ny,2", "f:3:1: this row seems to hold the totals"},
		{"name,hours\nAnn,4\nBob,12\nCy,12\nAll staff,28", "f:5:1: this row seems to hold the totals"},
		{"name,hours\nTotal,17\nAnn,4\nBob,12", "f:2:1: this row seems to hold the totals"},
		{"name,hours\nAll staff,28\nAnn,4\nBob,12\nCy,12", "f:2:1: this row seems to hold the totals"},
		{"name,hours,pay\nAnn,4,10\nBob,12,30\nBoth,16,40", "f:4:1: this row seems to hold the totals"},
		{"name,hours\nAnn,4\nBob,12\n,16", "f:4:2: this row seems to hold the totals"},
		{"a,b\nx,1\ny,3\nAverage,2", "f:4:1: this row seems to hold the totals"},
		{"a,b\nx,1\ny,#REF!\nz,3", "f:3:3: `#REF!` is a spreadsheet's error"},
		{"price\n1,5\n2,5", "f:1:1: this line could be a title"},
		{"name,,\nAnn,1,2\nBob,3,4", "f:1:1: this line could be a title"},
		{"full name,,\nAnn,1,2\nBob,3,4", "f:1:1: this line could be a title"},
		{"name,,\nAnn,cat,red\nBob,dog,blue", "f:1:1: this line could be a title"},
		{"full name,,\nAnn,cat,red\nBob,dog,blue", "f:1:1: this line could be a title"},
		{"a;b\nx;1,234", "f:2:3: `1,234` could have a mark between thousands, or decimals"},
		{"task,section\nA,1.1\nB,1.10", "f:3:3: `1.10` is the same number as `1.1`"},
		{"name,seat\nAnn,1E5\nBob,2E1", "f:2:5: `1E5` is not a plainly written number"},
		{"name,pay\nAnn,\"1,200\"\nBob,900", "f:2:5: `1,200` is not a plainly written number"},
		{"a;b\nx;1.5\ny;1,5", "f:2:3: `1.5` is not a plainly written number"},
		{"a,b\n\"x,1\ny,2", "f:2:1: this quote is never closed"},
		{"a,b\nx,\"1\" 2\ny,\"3\"", "f:2:3: this quote is never closed"},
	})
}

func TestTheCallerSaysWhatIsMeant(t *testing.T) {
	const hours = "name,hours\nAnn,1\nBob,2\nCy,3\nAll,6"
	for _, c := range []struct{ options, text, want string }{
		{`{"text": "a"}`, "a,b\n1.1,\n1.10,\n,2", `[{"a":"1.1","b":null},{"a":"1.10","b":null},{"a":"","b":2}]`},
		{`{"number": ["a", "b"]}`, "a,b\n\"1,200\",−1e3\n007,１ 200.5\n,-", `[{"a":1200,"b":-1000.0},{"a":7,"b":1200.5},{"a":null,"b":null}]`},
		{`{"number": "a"}`, "a\n(3)\n4.5-\n+2", `[{"a":-3},{"a":-4.5},{"a":2}]`},
		{`{"decimal_comma": "a"}`, "a;b\n1.200;x\n1,250;y", `[{"a":1200,"b":"x"},{"a":1.25,"b":"y"}]`},
		{`{"number": "b"}`, "a,b\nx,1\ny,\"1,20\"", "f:3:3: `1,20` is not a number"},
		{`{"skip": ["All", 2, "Bob"]}`, hours, `[{"name":"Cy","hours":3}]`},
		{`{"keep": "All"}`, hours, `[{"name":"Ann","hours":1},{"name":"Bob","hours":2},{"name":"Cy","hours":3},{"name":"All","hours":6}]`},
		{`{"skip": "March"}`, "March,,\nname,1,2\nAnn,x,y", `[{"name":"Ann","1":"x","2":"y"}]`},
		{`{"text": "nme"}`, hours, `this file has no column "nme"; its columns are {"name", "hours"}`},
		{`{"texts": "name"}`, hours, "a CSV file has no option `texts`"},
		{`{"text": "name", "number": "name"}`, hours, `"name" stands under both "text" and "number"`},
		{`["name"]`, hours, "the options of a CSV file are a map"},
	} {
		check(t, csvWith(c.options), [][2]string{{c.text, c.want}})
	}
}
