"""Register maps, as people export them."""

import math
import struct

import pytest

import hil
from hil import modbus

CLEAN = """\
Name,Address,Type,Word order,Scale,Value
Voltage,40001,float32,ABCD,,230.5
Energy,40003,uint32,CDAB,,1234567
Temperature,30001,int16,,0.1,-12.5
Relay,00001,bool,,,1
Model,40011,string[4],,,EM3
"""
POINTS = [
    ("Voltage", "holding", 0, [0x4366, 0x8000]),
    ("Energy", "holding", 2, [0xD687, 0x0012]),
    ("Temperature", "input", 0, [0xFF83]),
    ("Relay", "coil", 0, [1]),
    ("Model", "holding", 10, [0x454D, 0x3300]),
]
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        path = tmp_path / "map.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return modbus.Map(path, **options)

    return load


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": "sep=;\n" + SEMICOLONS.replace(".", ",").replace("1234567", "1.234.567"),
    "thousands": CLEAN.replace("1234567", '"1,234,567"').replace("-12", "\u221212"),
    "title": 'The 3" meter, rev. B\nExported by: me,,\n\n' + CLEAN + ",,,,,\n\n",
    "headings": CLEAN.replace("Relay", "Outputs,,,,,\n# a comment, too\nRelay"),
    "quoted": each_line(lambda line: ",".join(f'"{cell}"' for cell in line.split(","))),
    "spaced": CLEAN.replace(",", " , "),
    "reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "zeros dropped": CLEAN.replace("00001", "1"),
    "floats": CLEAN.replace("40001", "4.0001E+04").replace("40003", "40003.0"),
    "six digits": CLEAN.replace(",400", ",4000").replace(",300", ",3000"),
    "other words": CLEAN.replace("Name,Address,Type", "TAG,Modbus Register,Data Type")
    .replace("float32,ABCD", "REAL,high word first")
    .replace("uint32,CDAB", "U32 (swapped),")
    .replace(",,,1\n", ",,,ON\n"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_map_reads_the_same_however_it_was_saved(load, text):
    assert [(p.name, p.table, p.start, p.registers) for p in load(text).points] == POINTS


@pytest.mark.parametrize(
    ("text", "options", "places"),
    [
        ("table,address\nholding,0\ncoil,0\nInput Register,9", {}, "holding 0,coil 0,input 9"),
        ("type,address\nHR,40001\nIR,30002", {}, "holding 0,input 1"),
        ("fc,address\n03/06/16,0x10\n4,1Fh", {}, "holding 16,input 31"),
        ("table,Address (hex)\nholding,10", {}, "holding 16"),
        ("table,Register (1-based)\nholding,10", {}, "holding 9"),
        ("table,PDU address\nholding,40001", {}, "holding 40001"),
        ("table,Address (Modicon)\nholding,40001", {}, "holding 0"),
        ("table,address\nholding,465536", {}, "holding 65535"),
        ("register,address\n30003,2\n10001,0", {}, "input 2,discrete 0"),
        ("table,address\nholding,40001", {"addressing": "zero-based"}, "holding 40001"),
        ("table,address\nholding,40001", {"addressing": "modicon"}, "holding 0"),
        ("table,register\nholding,1", {"addressing": "one-based"}, "holding 0"),
        ("address,type\n5,uint16\n5,bool", {}, "holding 5,coil 5"),
        ("Coils\nname,address\na,0", {}, "coil 0"),
        ("Heating coils\nname,address\na,0", {}, "holding 0"),
        ("Holding and input registers\nname,address\na,0", {}, "holding 0"),
        ("EM3 input registers,\nname,address\na,0", {}, "input 0"),
        ("name,Address (input register)\na,0", {}, "input 0"),
        (
            "name,address\n3.1 Input registers (FC04),\na,0\nPower,\nb,1\n"
            "Holding Registers\nname,address\nc,0",
            {},
            "input 0,input 1,holding 0",
        ),
        ("Input registers\ntable,address\ncoil,0", {}, "coil 0"),
        ("address,Read FC,Write FC\n0,04,\n0,03,06", {}, "input 0,holding 0"),
        ("Address (dec)\n0010", {}, "holding 10"),
        ("address,offset\n40001,0\n40005,4", {}, "holding 0,holding 4"),
        ("address,offset,gain,bit\n1,0,1,\n5,0,1,-", {}, "holding 1,holding 5"),
        ("table,address,count\ninput,4,2", {}, "input 4,input 5"),
    ],
)
def test_addresses_follow_what_the_file_or_the_option_says(load, text, options, places):
    assert ",".join(f"{p.table} {p.start}" for p in load(text, **options).points) == places


def test_the_summary_says_how_the_file_was_read(load):
    assert load("address,unit\n7,V").summary == (
        "1 rows with zero-based addresses (line 2 is holding 7 on the wire); no table is given, so "
        "bools are coils and the rest are holding registers; no value column, so all start at 0; "
        "ignored columns: unit"
    )


@pytest.mark.parametrize("order", ["ABCD", "CDAB", "BADC", "DCBA"])
@pytest.mark.parametrize(
    ("kind", "code", "values"),
    [
        ("int32", "i", [-(2**31), -2, 2**31 - 1]),
        ("uint32", "I", [0, 0x01020304, 2**32 - 1]),
        ("int64", "q", [-(2**63), 2**53 + 1]),
        ("uint64", "Q", [2**64 - 1]),
        ("float32", "f", [0.1, -1e38, math.inf]),
        ("float64", "d", [0.1 + 0.2, 1e-300]),
    ],
)
def test_values_are_laid_out_as_struct_does(load, order, kind, code, values):
    for value in values:
        point = load(f"address,type,value\n0,{kind},{value}", word_order=order).points[0]
        packed = struct.pack(">" + code, value)
        halves = ("<" if order in ("BADC", "DCBA") else ">") + "H" * (len(packed) // 2)
        registers = list(struct.unpack(halves, packed))[:: -1 if order in ("CDAB", "DCBA") else 1]
        assert point.registers == point.encode(value) == registers
        assert point.value == value


def test_lengths_are_registers_unless_the_file_shows_bytes(load):
    rows = "address,type,size\n0,float32 ABCD,{}\n2,string,8"
    assert [load(rows.format(size)).points[1].count for size in (2, 4)] == [8, 4]


def test_a_device_column_gives_each_device_its_rows(load, bus):
    shared = load("slave id,name,address,value\n1,id,0,11\n2,id,0,22")
    assert [bus.add_device(address, shared)["ID"] for address in (1, 2)] == [11, 22]
    with pytest.raises(hil.UsageError, match="no row for device 3"):
        bus.add_device(3, shared)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("address,Gain,value\n0,10,23", "line 2: column 'Gain' is not read"),
        ("address,Decimals,value\n0,1,23", "column 'Decimals' is not read"),
        ("address,Bit,type\n40001,3,bool", "column 'Bit' is not read"),
        ("address,Word swap\n0,yes", "column 'Word swap' is not read"),
        ("address,Datentyp\n0,float32", "call it 'type'"),
        ("address,Bereich\n0,Input register", "call it 'table'"),
        ("address,offset\n0,-40", "line 2: the offset '-40'"),
        ("address,offset\n0,40\n1,40", "line 2: the offset '40'"),
        ("address\n0002\n0010", "line 3: '0010' can be hex or decimal"),
        ("PK\3\4\0", "export it as CSV"),
        ("0,1\n1,2", "no row has a column called address"),
        ("address,value\n", "no rows below the header"),
        ("table,address\nholding,40001", "line 2: '40001' can be .* --addressing"),
        ("table,register\nholding,1", "line 2: register '1' can be zero-based or one-based"),
        ("address\n40001\n0", "line 2: '40001' looks like .* '0' on line 3"),
        ("address,type\n40001,uint16\n7,uint16", "'7' on line 3 cannot be one"),
        ("table,address\nholding,70000", "line 2: address '70000' is outside"),
        ("table,address\ninput,0\n,1", "line 3: the table is missing"),
        ("address,value\n#REF!,1\n1,2", "line 2: '#REF!' in column"),
        ("name,address,value\na,10,1\nb,20,2\nTotal,30,3", "line 4 looks like a row of totals"),
        ("address\n40.000", "'40.000' in column"),
        ("table,address\n3,0", "'3' is not a table"),
        ("name,address,type\nx,,uint16", "line 2: '' in column 'address'"),
        ("address,type,value\n0,float32,1", "line 2: a float32 needs a word order"),
        ("address,type,endian\n0,int32,little", "can be CDAB or DCBA"),
        ("address,type\n0,int24", "'int24' is not a type"),
        ("address,type,words\n0,int,2", "the length is 2 registers"),
        ("address,type\n0,int32 ABCD\n1,int16", "line 3: it overlaps the int32 on line 2"),
        ("address,type\n65535,int32 ABCD", "runs past 65535"),
        ("address,value\n0,65536", "uint16 cannot hold 65536"),
        ("address,value\n0,1.5", "uint16 cannot hold 1.5"),
        ("address,value\n0,12 V", "'12 V' is not a value"),
        ("address;value\n0;1,000", "decimal mark or a thousands separator"),
        ("address;value\n0;1.000", "decimal mark or a thousands separator"),
        ("address,value\n0,12,5", "line 2: it has 3 cells"),
        ("address,scale\n0,0", "'0' is not a scale"),
        ("address,value,default\n0,1,2", "'default' means the same"),
        ('address,name\n0,"open\n1,x', "line 2: a quote is not closed"),
        ("address,type,value\n0,string[2],abc", "3 bytes, but there is room for 2"),
    ],
)
def test_a_doubtful_map_is_refused_with_its_line_and_the_fix(load, text, message):
    with pytest.raises(hil.UsageError, match=message):
        load(text)


def test_a_whole_table_loads(load):
    loaded = load("address,table,value\n" + "".join(f"{i},input,{i}\n" for i in range(30000)))
    assert loaded.summary.startswith("30000 rows")
