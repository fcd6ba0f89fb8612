use crate::support::*;

#[test]
fn exports_show_the_viewers_view_only() {
    let exported = |setup: &str| {
        let folder = Folder::new();
        folder
            .feed(
                "play stratego-barrage --seed 1",
                format!(
                    "pile red.army flag scout\n{setup}\nready\ndeploy random\nready\na4 a5\nexport g.svg\nexport g.html"
                ),
            )
            .ok();
        (folder.read("g.svg"), folder.read("g.html"))
    };
    let (svg, html) = exported("place flag a1\nplace scout a4");
    assert_eq!((svg.clone(), html.clone()), exported("place scout a1\nplace flag a4\nrearrange a1 a4"));
    assert!(svg.starts_with("<svg") && html.contains("red plays move a4 a5") && !html.contains("src="));
}

#[test]
fn text_from_scripts_stays_text() {
    let script = r#"local evil = "\27[2J\u{9b}</script><img src=x onerror=alert(1)>&"
        define { name = "<img>", help = evil, rules = evil, seats = { { name = "<img/a>", title = evil }, "b" }, board = { size = "2x2" },
          status = function() return evil end, describe = function() return evil end }
        piece { name = "p", title = evil, symbol = "<i>", help = evil }
        special { name = "<img/s>", help = evil, check = function() return evil end }
        move { name = "go", help = evil, apply = function(game) game:put("a1", game.mover, "p") game:say(evil) print(evil) game:win(game.mover, evil) end }"#;
    let folder = Folder::with("scripts/games/evil.lua", script);
    let ran = folder.feed("play evil", "give 'b' x\nready\nready\ngo\nshow\nrules\nhelp p\ninspect a1\nlog\nlist\nlua error('\\27[2J')\nexport g.svg\nexport g.html");
    let report = folder.run("playtest evil --games 4 --html r.html").ok();
    let review = folder.run("review evil --bot search:2 --games 60 --html v.html").ok();
    let balance = folder.run("balance evil --vary credits=1,2 --bot random --games 20 --html b.html").ok();
    assert_has(&ran.out, "onerror");
    for text in [ran.out, ran.err, report, review, balance] {
        assert!(!text.contains(['\x1b', '\u{9b}']), "{text}");
    }
    for page in ["g.svg", "g.html", "r.html", "v.html", "b.html"].map(|name| folder.read(name)) {
        assert!(
            !page.contains("<img") && !page.contains("<i>") && !page.contains('\x1b') && page.contains("img"),
            "{page}"
        );
    }
}
