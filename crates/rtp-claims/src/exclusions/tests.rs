use rtp_curve::Figure;

use super::*;

fn lands(text: &str) -> Result<Vec<Land>, Fault> {
    let list = super::parse(text, &Scope::overworld())?;
    Ok((0..list.len()).map(|place| list.land(place).clone()).collect())
}

fn parse(text: &str) -> Result<Vec<Rect>, Fault> {
    Ok(lands(text)?.iter().map(Land::bounds).collect())
}

fn remarks(text: &str) -> String {
    super::parse(text, &Scope::overworld()).expect(text).remarks.concat()
}

#[test]
fn every_ordinary_layout_gives_the_same_rectangles() {
    for text in [
        "-10,20,3000,-40\n5,6,7,8",
        "x1,z1,x2,z2\n-10,20,3000,-40\n5,6,7,8\n",
        "X1;Z1;X2;Z2\n-10,0;20;3 000;-40\n;;;\n\n5;6;7;8\n",
        "sep=:\nx1:z1:x2:z2\n-10:20:3000:-40\n5:6:7:8\n",
        "\"sep=;\"\n-10;20;3000;-40\n5;6;7;8\n",
        "Bases, 2026\t\t\t\n\nx1\tz1\tx2\tz2\n-10\t20\t3000\t-40\n5\t6\t7\t8\n",
        "Bases of 2026\n-10, 20, 3000, -40,\n5, 6, 7, 8,\n",
        "Exported,2026\nName,Min X,Max X,Min Z,Max Z\n\"a,\nb\",-10,3000,20,-40\n#2,5,7,6,8\n",
        "x1,y1,z1,x2,y2,z2\n-10,0,20,3000,255,-40\nx1,z1,x2,z2\n5,6,7,8\n",
        "# mine\nspawn,\"-10\",\"20\",\"3000\",\"-40\"\n#1,2,3,4\n# old,1,2,3,4\n,5,6,7,8,farm\n",
        "-10  20 3000 -40\n  5   6    7   8\n",
    ] {
        let expected = [Rect::new((-10, 20), (3000, -40)), Rect::new((5, 6), (7, 8))];
        assert_eq!(parse(text).expect(text), expected, "{text}");
    }
}

#[test]
fn a_row_that_might_be_a_rectangle_is_never_dropped() {
    for (text, cause) in [
        ("1O,2,3,4\n5,6,7,8", "line 1: x1 `1O` is not a number"),
        ("1 2 3 4\n5,6,7,8\n5,6,7,8", "line 1: expected four numbers"),
        ("1,2,3,4\n\n\n5,6,7", "line 4: expected four numbers side by side"),
        ("1,2,3,4\nabove are the bases", "line 2: expected four numbers"),
        ("1,64,2,3,70,4", "but found 6"),
        ("x,z,width,depth\n1,2,3,4", "line 1: expected four numbers, or a header"),
        ("x1,z1,x2,z2\n1,,3,4", "line 2: z1 is missing"),
        ("x1,z1,x2,z2\n1,000,2,3,4", "line 2: there are more numbers"),
        ("x1;z1;x2;z2\n1.000;2;3;4", "line 2: x1 `1.000` could have a thousands"),
        ("1,2,3,4,\"Bob\n5,6,7,8,Eve\n", "line 1: a quote is not closed"),
        ("#DIV/0!,2,3,4\n5,6,7,8", "line 1: x1 `#DIV/0!` is not a number"),
        ("1,2,3,4\n####,####,####,####", "line 2: expected four numbers"),
        ("a,1,2,3,4\nTotal,1,2,3,4", "line 2: this is a row of totals"),
        ("just words", "line 1: expected a rectangle"),
    ] {
        let error = format!("{:#}", parse(text).expect_err(text));
        assert!(error.contains(cause), "{text:?} gave: {error}");
    }
}

#[track_caller]
fn assert_read(texts: &[&str]) {
    for text in texts {
        assert_eq!(parse(text).expect(text), [Rect::new((1, 2), (30, 400))], "{text}");
    }
}

#[track_caller]
fn assert_refused(line: u64, texts: &[&str]) {
    for text in texts {
        let error = format!("{:#}", parse(text).expect_err(text));
        assert!(error.starts_with(&format!("line {line}: ")), "{text:?} gave: {error}");
    }
}

#[test]
fn a_header_behind_a_hash_orders_the_columns() {
    assert_read(&[
        "#x1,x2,z1,z2\n1,30,2,400",
        "# min x,max x,min z,max z\n1,30,2,400",
        "#,x1,z1,x2,z2\n7,1,2,30,400",
        "# x1 x2 z1 z2\n1 30 2 400",
        "# id x1 x2 z1 z2\n7 1 30 2 400",
        "# x1 x2 z1 z2\n1,30,2,400",
        "# columns: min x, max x, min z, max z\n1 30 2 400",
        "# x1,z1,x2,z2\nspawn,1,2,30,400",
        "# from x1 to x2 and z1 to z2\n1,2,30,400",
        "id,x1,z1,x2,z2\n# x1 z1 x2 z2 are blocks\n7,1,2,30,400",
    ]);
    assert_refused(2, &["x1,z1,x2,z2\n#x1,x2,z1,z2\n1,2,3,4", "#,x1,z1,x2,z2\n7,1,2,30,"]);
}

#[test]
fn a_faulty_row_with_a_hash_in_its_name_is_no_comment() {
    assert_refused(
        3,
        &[
            "name,x1,z1,x2,z2\n#1,0,0,63,63\n#2,-64,-64,-1,",
            "name,x1,z1,x2,z2\na,0,0,63,63\n#2,-64,-64,-1",
            "name,x1,z1,x2,z2\na,0,0,63,63\n#farm,-64,-64,,",
            "name,x1,z1,x2,z2\na,0,0,63,63\n#2,,,,",
            "#1,0,0,63,63\n\n#2,-64,-64,-1",
        ],
    );
    assert_read(&[
        "x1,z1,x2,z2\n#5,6,7,8\n1,2,30,400\n#old, 2025",
        "#5,6,7,8\n1,2,30,400",
        "# 5 6 7 8\n1 2 30 400",
    ]);
}

#[test]
fn shifted_cells_are_refused_and_further_numbers_are_not() {
    assert_refused(
        2,
        &[
            "x1,z1,x2,z2,notes\n-1,000,0,63,63",
            "x1,z1,x2,z2,notes\n0,0,63,1,050",
            "x1,z1,x2,z2,notes\n-1,500,0,63,63,farm",
            "name x1 z1 x2 z2 owner\nPlot 7 0 0 63 63",
            "name x1 z1 x2 z2 wer\nPlot 7 0 0 63 63\nFarm 0 0 9 9 Eve",
            "name,x1,z1,x2,z2,owner\nPlot, 2,0,0,63,63",
            "name,x1,z1,x2,z2,owner,notes\nPlot,2,0,0,63,63,Eve,old",
            "0,0,63,63\n1,000,2,000",
        ],
    );
    assert_read(&[
        "x1,z1,x2,z2,plot\n1,2,30,400,007",
        "name,x1,z1,x2,z2,owner\nPlot,1,2,30,400,1234",
        "name, x1, z1, x2, z2, area\nPlot, 1, 2, 30, 400, 900",
        "x1,z1,x2,z2,area,notes\n1,2,30,400,900,big, old",
        "name x1 z1 x2 z2 area\nPlot 1 2 30 400 900",
        "name x1 z1 x2 z2 owner\n\"Plot 7\" 1 2 30 400 Eve",
        "x1 z1 x2 z2 notes\n1 2 30 400 2 houses",
    ]);
}

#[test]
fn a_line_of_four_numbers_is_no_title() {
    assert_refused(
        1,
        &[
            "0 0 63 63\nx1,z1,x2,z2\n-64,-64,-1,-1",
            "a;0;0;63;63\nx1,z1,x2,z2\n-64,-64,-1,-1",
            "2026-12-25 (0/0) to (63/63)\nx1,z1,x2,z2\n-64,-64,-1,-1",
            "x1,z1,x2,z2,\"notes\n0,0,63,63",
        ],
    );
    assert_read(&["Exported 2026-12-25 11:07:20\nx1,z1,x2,z2\n1,2,30,400"]);
}

#[test]
fn a_row_over_the_limit_is_refused_and_blank_lines_are_no_part_of_it() {
    let text = format!("1,2,3,4\n#{}\n5,6,7,8", "#€".repeat(262_200));
    assert_eq!(parse(&text).unwrap_err().to_string(), "line 2: the row is longer than 1 MiB");

    let lengths = |text: &str| row::rows(text, b',').map(|row| row.too_long).collect::<Vec<_>>();
    assert_eq!(lengths(&"\"a cell of two\nlines\",".repeat(60_000)), [true]);
    assert_eq!(lengths(&format!("{}1,2\n3,4", "\n".repeat(1 << 20))), [false, false]);
}

#[test]
fn a_sentence_orders_no_columns() {
    for text in [
        "# The last admin used x1 x2 z1 z2, which was wrong\n1,2,30,400",
        "# The last admin used x1 x2 z1 z2, which was wrong\n1 2 30 400",
        "# The last admin used x1 x2 z1 z2\n1 2 30 400",
        "# x1 x2 z1 z2 was the old order\n1 2 30 400",
        "# x1,x2,z1,z2, which was wrong\n1,2,30,400",
        "# old: x1 x2 z1 z2\nbase 1 2 30 400",
        "# not x1;x2;z1;z2\n1;2;30;400",
    ] {
        assert_read(&[text]);
        assert!(remarks(text).starts_with("line 1 is a remark"), "{text}");
    }
    assert_refused(1, &["# x1 x2 z1 z2 before\n1 2 30 400"]);
    assert_read(&[
        "# x1,x2,z1,z2,name of the owner\n1,30,2,400,Eve",
        "#Columns: x1 x2 z1 z2 (blocks)\n1,30,2,400",
    ]);
    assert_eq!(remarks("# we write x1 z1 x2 z2 here\n1,2,30,400"), "");
}

#[test]
fn three_decimals_are_a_fraction_only_between_commas() {
    assert_eq!(parse("-123.456,1.000,7.999,-0.500").unwrap(), [Rect::new((-124, 1), (7, -1))]);
    assert_refused(1, &["-123.456;1;2;3", "-123.456\t1\t2\t3", "\"-123,456\",1,2,3"]);
}

#[test]
fn circles_stand_under_their_own_header() {
    for text in [
        "x,z,radius\n5,-6,70",
        "Name;Radius (blocks);Center X;Y;Center Z\nMill;69,5;5;64;-6",
        "# x z radius\n5,-6,70",
        "# columns: radius x z\n70,5,-6",
        "x1,z1,x2,z2\nx,z,r\n5.300,-5.700,70",
    ] {
        assert_eq!(lands(text).expect(text), [Land::circle((5, -6), 70)], "{text}");
    }
    assert_eq!(
        parse("x,z,radius\n1,2,0\nx1,z1,x2,z2\n3,4,5,6").unwrap(),
        [Rect::cell(1, 2), Rect::new((3, 4), (5, 6))]
    );
    assert_refused(2, &["x,z,radius\n1,2,-3", "x,z,radius\n1,2", "x,z,radius\n1,2,3,4"]);
}

#[test]
fn a_row_of_another_dimension_is_checked_and_left_out() {
    for own in ["overworld", "Minecraft:Overworld", "World", "0", ""] {
        for other in ["nether", "The End", "world_nether", "world_the_end", "DIM-1", "-1"] {
            let text = format!("Dimension,x1,z1,x2,z2\n{own},1,2,30,400\n{other},5,6,7,8");
            assert_read(&[&text]);
            assert_eq!(remarks(&text), "");
        }
    }
    assert_refused(2, &["x,z,radius,dimension\n1,2,3,overwrold", "dim,x,z,radius\nend,1,2,x"]);
    assert!(remarks("dimension,x,z,radius\nmod:mine,1,2,3").contains("no dimension mod:mine"));
}

#[test]
fn a_selection_of_chunks_is_refused() {
    for text in ["-1;0;-2;3\n", "inverted\n-1;0;-2;3", "0,0,1,1\n0,0,1,2\n1,0,40,3\n1,0,41,3"] {
        assert!(parse(text).unwrap_err().to_string().contains("read both as"), "{text}");
    }
    assert!(parse("-1;0;-2;3\n2;-4").unwrap_err().to_string().contains("--claims"));
    for text in ["0,0,15,15", "-1;0;-2;3\n0;0;63;63", "x1;z1;x2;z2\n-1;0;-2;3"] {
        assert_eq!(remarks(text), "", "{text}");
    }
}
