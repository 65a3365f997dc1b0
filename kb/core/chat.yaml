# The words of the chat: see "chat.yaml" in docs/writing-answers.md.
examples:
  en: |
    Why is my job still waiting?
    How do I request a GPU?
    How much disk space do I have left?
  es: |
    ¿Por qué mi trabajo sigue en cola?
    ¿Cómo pido una GPU?
    ¿Cuánto espacio me queda en mi cuota?
  pt: |
    Por que meu job continua na fila?
    Como peço uma GPU?
    Quanto espaço ainda tenho na minha cota?
  sk: |
    Prečo moja úloha stále čaká vo fronte?
    Ako požiadam o GPU?
    Koľko miesta mi zostáva z kvóty?
  fr: |
    Pourquoi mon job reste-t-il en attente ?
    Comment demander un GPU ?
    Combien d'espace reste-t-il sur mon quota ?
  ja: |
    ジョブがずっと待機中なのはなぜですか？
    GPUを要求するにはどうすればいいですか？
    ディスクの残り容量を確認するには？

greeting:
  en: hi, hello, hey, heya, hiya, howdy, yo, greetings, good morning, good afternoon, good evening,
    good day, morning, hi there, hello there, hey there, how are you, how are you doing, how's it going,
    what's up, anyone there, anybody there, are you there, hello again, hi all, hello everyone,
    hello team, hi team, hi folks
  es: hola, holi, buenas, buenos días, buen día, buenas tardes, buenas noches, saludos, qué tal, qué onda,
    cómo estás, cómo está, cómo va, hay alguien, muy buenas, hola a todos, hola de nuevo,
    hola equipo
  pt: olá, oi, oie, opa, alô, bom dia, boa tarde, boa noite, tudo bem, tudo bom, como vai, salve,
    saudações, tem alguém aí, olá pessoal, oi pessoal,
    olá equipe
  sk: ahoj, ahojte, čau, čaute, nazdar, servus, zdravím, zdravím vás, dobrý deň, dobré ráno, dobrý večer,
    dobré popoludnie, ako sa máš, ako sa máte, haló, dobrý deň prajem
  fr: bonjour, bonsoir, salut, coucou, allô, rebonjour, bonjour à tous, comment ça va, ça va,
    comment allez-vous, comment vas-tu, il y a quelqu'un,
    bonjour l'équipe
  ja: こんにちは, こんにちわ, 今日は, こんばんは, こんばんわ, おはよう, おはようございます, はじめまして, 初めまして, やあ, ハロー,
    もしもし, よろしく, よろしくお願いします, よろしくお願いいたします, お世話になります, お世話になっております, お疲れ様です, お疲れさまです, お元気ですか

thanks:
  en: thanks, thank you, thank u, thankyou, thx, thnx, tnx, ty, cheers, many thanks, thanks a lot,
    thanks a bunch, thanks a million, thank you very much, thank you so much, thanks so much, thanks again,
    much appreciated, appreciate it, great, perfect, awesome, excellent, brilliant, cool, nice, got it,
    understood, i see, makes sense, that helped, that helps, it helped, that worked, it worked, that works,
    it works, works now, it works now, solved, problem solved, fixed it, that did it, that fixed it,
    that solved it, helpful, very helpful, thanks for the help, thanks for your help,
    thank you for your help, thank you for the help, thanks for helping, lifesaver, all good,
    good job, great job, nice job, nice work, good work, great work, well done, for your time
  es: gracias, muchas gracias, muchísimas gracias, mil gracias, grax, te lo agradezco, se lo agradezco,
    se agradece, genial, perfecto, excelente, estupendo, muy bien, entendido, entiendo, ya entendí, ya veo,
    ya funciona, funcionó, ahora funciona, ha funcionado, solucionado, resuelto, me sirvió, me ha servido,
    muy útil, muy amable, por tu ayuda, por su ayuda, por la ayuda, gracias por la ayuda, gracias por tu ayuda, gracias por todo,
    listo, de acuerdo,
    buen trabajo, bien hecho, por tu tiempo, por su tiempo
  pt: obrigado, obrigada, obrigadão, brigado, brigada, obg, muito obrigado, muito obrigada, valeu, vlw, grato,
    grata, agradeço, ótimo, perfeito, excelente, legal, maravilha, entendi, entendido, funcionou, deu certo,
    agora funciona, resolveu, resolvido, ajudou, ajudou muito, pela ajuda, valeu mesmo, show, top, massa,
    bom trabalho, ótimo trabalho, pelo seu tempo
  sk: ďakujem, ďakujeme, ďakujem pekne, ďakujem veľmi pekne, ďakujem vám, ďakujem ti, vďaka, veľká vďaka, díky,
    dík, diki, díky moc, super, výborne, skvelé, paráda, perfektné, rozumiem, chápem, pomohlo, funguje to,
    už to funguje, už to ide, vyriešené, za pomoc, za radu,
    dobrá práca, za váš čas, za tvoj čas
  fr: merci, mci, merci beaucoup, merci bien, merci infiniment, mille mercis, grand merci, je vous remercie,
    je te remercie, super, parfait, génial, nickel, impeccable, excellent, compris, j'ai compris, je vois,
    ça marche, ça a marché, ça fonctionne, ça a fonctionné, c'est bon, résolu, réglé, très utile, très bien,
    pour l'aide, pour votre aide, pour ton aide, top, cool, impec,
    bon travail, beau travail, bon boulot, bravo, pour votre temps, pour ton temps
  ja: ありがとう, ありがと, 有難う, 有り難う, ありがとうございます, ありがとうございました, どうも, どうもありがとう, サンキュー, 感謝,
    感謝します, 助かりました, 助かった, 助かります, 解決しました, 解決した, できました, 直りました, 動きました, うまくいきました, わかりました,
    分かりました, わかった, 分かった, 了解, 了解しました, 承知しました, なるほど, 参考になりました, 完璧

goodbye:
  en: bye, goodbye, good bye, bye bye, see you, see you later, see ya, good night, quit, exit, q, that's all,
    that is all, i'm done, have a nice day
  es: adiós, chao, chau, hasta luego, hasta pronto, hasta mañana, nos vemos, salir, eso es todo
  pt: tchau, adeus, até logo, até mais, até amanhã, até breve, sair, é só isso
  sk: dovidenia, dovi, zbohom, maj sa, majte sa, pekný deň, dobrú noc, koniec, to je všetko
  fr: au revoir, à bientôt, à plus, à plus tard, bonne journée, bonne soirée, quitter, c'est tout
  ja: さようなら, さよなら, バイバイ, またね, ではまた, じゃあね, おやすみ, おやすみなさい, 終了, 終わり, 以上です, 失礼します

help:
  en: help, help me, i need help, what can you do, what can i ask, who are you, what are you,
    how does this work, how do i use this, commands
  es: ayuda, ayúdame, necesito ayuda, qué puedes hacer, qué sabes hacer, qué puedo preguntar, quién eres, comandos
  pt: ajuda, me ajuda, me ajude, preciso de ajuda, o que você faz, o que você pode fazer, quem é você, comandos
  sk: pomoc, pomôž mi, pomôžte mi, potrebujem pomoc, nápoveda, čo vieš, čo viete, čo dokážeš, kto si, príkazy
  fr: aide, à l'aide, aide-moi, aidez-moi, j'ai besoin d'aide, que sais-tu faire, que peux-tu faire,
    qui es-tu, commandes
  ja: ヘルプ, 助けて, たすけて, 使い方, 何ができますか, 何ができる, あなたは誰, コマンド一覧

staff:
  en: open a ticket, create a ticket, make a ticket, write a ticket, draft a ticket, file a ticket,
    ticket please, talk to a human, talk to a person, speak to a human, a human, a real person
  es: abre un ticket, abrir un ticket, crea un ticket, crear un ticket, hablar con una persona,
    hablar con un humano
  pt: abra um ticket, abrir um ticket, abra um chamado, abrir um chamado, abrir chamado, falar com uma pessoa,
    falar com um humano
  sk: vytvor tiket, vytvoriť tiket, otvor tiket, napíš tiket, tiket, hovoriť s človekom
  fr: ouvre un ticket, ouvrir un ticket, crée un ticket, créer un ticket, parler à un humain, parler à quelqu'un
  ja: チケット, チケットを作成, チケットを作って, 人と話したい, 担当者と話したい

"yes":
  en: yes, y, yeah, yea, yep, yup, sure, correct, exactly, indeed, of course, it does, it is, it did, it was,
    i do, i did, i am, i have, that's it, that's right, go ahead
  es: sí, s, sip, claro, claro que sí, correcto, exacto, así es, eso es, por supuesto, creo que sí, adelante, dale
  pt: sim, s, claro, isso mesmo, é isso, exato, exatamente, correto, com certeza, acho que sim, pode ser
  sk: áno, hej, jo, jasné, iste, určite, presne, presne tak, správne, samozrejme, asi áno
  fr: oui, o, ouais, ouaip, si, bien sûr, exact, exactement, tout à fait, c'est ça, en effet, volontiers
  ja: はい, ええ, うん, そうです, その通り, そのとおり, イエス, あります, 出ます, 出ています, しています

"no":
  en: no, n, nope, nah, not really, not yet, never, it doesn't, it does not, it isn't, it is not, it didn't,
    i don't, i didn't, i did not, i haven't, i'm not, i don't think so
  es: no, n, nop, para nada, todavía no, aún no, creo que no, tampoco, nunca
  pt: não, n, ainda não, acho que não, também não, nunca
  sk: nie, ne, nie nie, ešte nie, asi nie, vôbec nie, tiež nie, nikdy
  fr: non, n, nan, pas du tout, pas encore, pas vraiment, non plus, je ne pense pas, je ne crois pas
  ja: いいえ, いえ, いや, ううん, ノー, ありません, ないです, 出ません, 出ていません, していません

unsure:
  en: skip, skip it, skip this, pass, don't know, dont know, do not know, i don't know, dunno, idk, no idea,
    not sure, unsure, maybe, can't tell, cannot tell
  es: saltar, salta, omitir, paso, no sé, no lo sé, ni idea, no estoy seguro, no estoy segura, quizá, quizás, tal vez
  pt: pular, pula, pule, saltar, não sei, sei lá, não tenho certeza, não faço ideia, talvez
  sk: preskočiť, preskoč, preskočte, neviem, netuším, nie som si istý, nie som si istá, možno
  fr: passer, passe, sauter, je ne sais pas, je sais pas, sais pas, aucune idée, pas sûr, pas sûre, peut-être
  ja: スキップ, パス, 飛ばして, とばして, わかりません, 分かりません, わからない, 分からない, 不明, 知りません, たぶん

stop:
  en: stop, enough, never mind, nevermind, nvm, forget it, leave it, start over,
    forget about it, doesn't matter, no worries
  es: basta, déjalo, olvídalo, no importa, da igual,
    déjalo así, no hace falta, olvida eso
  pt: chega, deixa, deixa pra lá, esquece, não importa,
    esqueça, tanto faz, não precisa
  sk: stačí, dosť, nevadí, nechaj tak, nechajme to,
    nechaj to, nechajte tak, to je jedno, netreba
  fr: stop, assez, laisse tomber, laissez tomber, peu importe, tant pis,
    oublie, oubliez, pas grave, pas la peine
  ja: ストップ, もういい, もういいです, もう結構です, 結構です, 大丈夫です,
    やっぱりいい, やっぱりいいです, やめます, やめておきます, やめとく, 気にしないで

wrong:
  en: not it, that's not it, thats not it, not that, not this, not that one, not this one, not those, not these,
    wrong, wrong answer, wrong one, incorrect, not right, not correct, not quite, not what i meant,
    not what i mean, not what i asked, not what i asked for, not what i want, not what i wanted,
    not what i need, not what i needed, not what i was looking for, not what i'm looking for,
    not what i am looking for, not what i was asking, not my question, not my problem, not the problem,
    not the answer, not the issue, isn't it, isn't what i meant, isn't what i asked, isn't what i need,
    i didn't mean that, i didn't ask that, doesn't answer my question, none, none of these, none of those,
    none of them, none of the above, none fits, neither, neither of them, neither of those, something else,
    try again, another answer, other answers, different answer, other options, any other ideas, irrelevant,
    unrelated, not relevant, not helpful, unhelpful, useless, you misunderstood,
    wrong topic, wrong subject
  es: no es eso, eso no es, no es esto, esto no es, no era eso, eso no, ese no, esa no, no es ese, no es esa,
    no es lo que busco, no es lo que buscaba, no es lo que pregunté, no es lo que pregunto,
    no es lo que quiero, no es lo que quería, no es lo que quería decir, no es lo que quise decir,
    no es lo que necesito, no me refiero a eso, no me refería a eso, no es mi problema, no es correcto,
    incorrecto, equivocado, te equivocas, está mal, ninguno, ninguna, ninguno de esos, ninguna de esas,
    ninguno de estos, ninguna de estas, ninguna de las anteriores, nada de eso, otra cosa, otra respuesta,
    otras opciones, nada que ver, no tiene nada que ver, tampoco es eso, no me entendiste,
    otro tema
  pt: não é isso, não é isto, não era isso, não é bem isso, isso não, não é esse, não é essa, não é nada disso,
    não é o que eu quero, não é o que eu queria, não é o que perguntei, não é o que eu perguntei,
    não foi isso, não foi o que perguntei, não foi isso que eu perguntei, não é isso que eu quero,
    não é o que procuro, não é o que preciso, não é o meu problema, errado, errada, resposta errada,
    incorreto, nenhum, nenhuma, nenhum desses, nenhuma dessas, nenhum deles, nenhuma delas, nada disso,
    nada a ver, outra coisa, outra resposta, outras opções, você não entendeu,
    assunto errado
  sk: to nie je ono, nie je to ono, toto nie je ono, to nie, toto nie, to nie je to, nie je to to, ani to, ani toto,
    to som nemyslel, to som nemyslela, nemyslel som, nemyslela som, to nehľadám, to nie je to čo hľadám,
    to nie je to čo potrebujem, na to som sa nepýtal, na to som sa nepýtala, to som nechcel, to som nechcela,
    to nie je môj problém, zle, zlá odpoveď, nesprávne, nesedí, žiadna, žiadny, žiadne, ani jedna, ani jeden,
    ani jedno, nič z toho, žiadna z nich, niečo iné, iná odpoveď, inú odpoveď, iné možnosti,
    zlá téma
  fr: ce n'est pas ça, c'est pas ça, ce n'est pas cela, pas ça, pas cela, pas celui-là, pas celle-là,
    ce n'était pas ça, ce n'est pas ce que je cherche, pas ce que je cherche, pas ce que je cherchais,
    pas ce que je veux, pas ce que je voulais, pas ce que je voulais dire, pas ce que j'ai demandé,
    pas ce que je demande, pas ma question, pas mon problème, faux, incorrect, mauvaise réponse, hors sujet,
    rien à voir, aucun, aucune, aucun des deux, aucun des trois, aucune de celles-ci, aucun de ceux-là,
    aucune de ces réponses, rien de tout ça, autre chose, autre réponse, toujours pas ça, tu n'as pas compris,
    hors sujet
  ja: 違う, 違います, ちがう, ちがいます, 違いました, 違った, それじゃない, それではない, それではありません, それじゃありません, そうじゃない,
    そうではない, そうではありません, そうじゃなくて, そうではなくて, これじゃない, これではない, これではありません, そういうことではない,
    そういうことじゃない, そういう意味ではない, そういう意味じゃない, どれでもない, どれでもありません, どれも違う, どれも違います, 間違い, 間違って,
    関係ない, 的外れ, 他の候補, ほかの候補, 別の候補, 別の答え, 別の回答, 聞きたいのはそれじゃない, 求めているものではない

unsolved:
  en: didn't work, didnt work, did not work, doesn't work, doesnt work, does not work, not working, didn't help,
    did not help, doesn't help, doesnt help, does not help, still fails, still failing, still broken,
    still the same, same error, same problem, same thing, no luck, no change, already tried, tried that,
    already did that, not solved, didn't fix it
  es: no funciona, no funcionó, no ha funcionado, no sirve, no sirvió, no me sirve, no me sirvió, no ayuda,
    no me ayuda, no ayudó, sigue igual, sigue fallando, sigue sin funcionar, mismo error, mismo problema,
    ya lo probé, ya lo intenté, ya lo hice
  pt: não funciona, não funcionou, não deu certo, não ajuda, não ajudou, não resolveu, não resolve, não adiantou,
    continua igual, continua falhando, mesmo erro, mesmo problema, já tentei, já fiz
  sk: nefunguje, nefungovalo, nepomohlo, nepomáha, nejde, stále nič, rovnaká chyba, tá istá chyba,
    rovnaký problém, už som skúšal, už som skúšala, už som to skúsil, už som to skúsila
  fr: marche pas, marche toujours pas, pas marché, fonctionne pas, fonctionne toujours pas, pas fonctionné,
    aide pas, pas aidé, toujours pas, toujours pareil, même erreur, même problème, déjà essayé, déjà fait
  ja: だめ, ダメ, 駄目, だめでした, ダメでした, うまくいかない, うまくいきません, うまくいきませんでした, 直らない, 直りません, 解決しない, 解決しません,
    解決しませんでした, 変わらない, 変わりません, 同じエラー, もう試しました, 試しました, 役に立たない, 役に立ちません

more:
  en: more, tell me more, more detail, more details, in detail, in more detail, detail, details, more info,
    more information, elaborate, expand, explain more, explain further, explain that, explain it, go on,
    keep going, continue, next, what else, anything else, further, whole answer, full answer, an example,
    more specific, be more specific, more precisely, i don't understand, i do not understand, i don't get it, what do you mean,
    explain, explain better, explanation, clarify,
    more examples, another example
  es: más, más detalle, más detalles, con más detalle, en detalle, detalles, más información, más info, cuéntame más,
    dime más, explica más, explícame, explícalo, explícamelo, explica mejor, explícalo mejor, explicar, explicarlo, explicarme, mejor, amplía,
    continúa, sigue, siguiente, qué más, algo más, un ejemplo, no entiendo, no lo entiendo, respuesta completa,
    explica, explícamelo mejor, aclara, aclarar,
    más ejemplos, otro ejemplo
  pt: mais, mais detalhes, mais detalhe, detalhes, em detalhe, detalhar, detalhe, mais informações, mais informação,
    conte mais, conta mais, fale mais, diga mais, explique, explica, explique melhor, explica melhor,
    explicar melhor, continue, continua, próximo, o que mais, um exemplo, não entendi, resposta completa,
    explicar, esclarecer, melhor,
    mais exemplos, outro exemplo
  sk: viac, viacej, podrobnejšie, podrobnosti, podrobne, detaily, detailnejšie, viac informácií, viac podrobností,
    viac detailov, bližšie, vysvetli, vysvetlite, pokračuj, pokračujte, ďalej, čo ešte, príklad, nerozumiem,
    nechápem, celá odpoveď, celú odpoveď,
    vysvetliť, lepšie, rozveď, rozviesť,
    viac príkladov, ďalší príklad
  fr: plus, plus de détails, plus de détail, en détail, détails, détaille, détaillez, détailler, plus d'infos,
    plus d'informations, plus de précisions, précise, précisez, préciser, dis-m'en plus, dites-m'en plus,
    en savoir plus, davantage, développe, développez, explique, expliquez, continue, continuez, la suite,
    suivant, quoi d'autre, un exemple, je ne comprends pas, je comprends pas, réponse complète,
    expliquer, développer, mieux, plus en détail,
    plus d'exemples, un autre exemple
  ja: もっと, 詳しく, くわしく, 詳細, 詳しい説明, 詳しい情報, もう少し, もうちょっと, さらに, 具体的に, 続き, 続けて, 次, 他には, ほかには, 説明して, 例えば,
    全文, どういうこと, どういう意味,
    説明

first:
  en: first, 1st, the first one, first one
  es: primero, primera, primer
  pt: primeiro, primeira
  sk: prvý, prvá, prvé, prvú
  fr: premier, première, 1er
  ja: 最初, 一番目, 一つ目, ひとつめ, 一番
second:
  en: second, 2nd, the second one, second one
  es: segundo, segunda
  pt: segundo, segunda
  sk: druhý, druhá, druhé, druhú
  fr: deuxième, second, seconde, 2e
  ja: 二番目, 二つ目, ふたつめ, 二番
third:
  en: third, 3rd, the third one, third one
  es: tercero, tercera, tercer
  pt: terceiro, terceira
  sk: tretí, tretia, tretie, tretiu
  fr: troisième, 3e
  ja: 三番目, 三つ目, みっつめ, 三番
fourth:
  en: fourth, 4th, the fourth one, fourth one
  es: cuarto, cuarta
  pt: quarto, quarta
  sk: štvrtý, štvrtá, štvrté, štvrtú
  fr: quatrième, 4e
  ja: 四番目, 四つ目, よっつめ, 四番

and:
  en: and, but, so, then, also, what about, how about, what if, same for, same on, on, in, with, for, ok and, ok so
  es: y, pero, entonces, también, y si, qué hay de, qué pasa con, y qué hay de, y qué pasa con, y qué tal, en, con,
    vale y, ok y,
    y para, desde
  pt: e, mas, então, também, e se, e quanto a, e quanto à, e quanto ao, que tal, na, em, com, ok e,
    e para, e pra, e no, e na
  sk: a, ale, tak, takže, a čo, a čo tak, a čo ak, čo tak, a keď, a ak, potom, aj, na, v, vo, pre, ok a
  fr: et, mais, alors, donc, aussi, et si, qu'en est-il, qu'en est-il de, et pour, sur, dans, avec, ok et
  ja: では, じゃあ, じゃ, それでは, それなら, それで, あと, ちなみに, でも, なら, ならどう, だと, だとどう, だったら, の場合, の場合は, の場合はどう,
    の場合はどうですか, はどう, はどうですか, ではどう, ではどうですか, はどうなりますか, ではどうなりますか, だとどうなりますか, は,
    には, ときは, 時は, からは, ものは, のは

meant:
  en: i meant, i mean, no i meant, no i mean, sorry i meant, i was asking about, i'm asking about,
    i was talking about, i'm talking about, i said, rather
  es: quería decir, quise decir, quiero decir, me refiero a, me refería a, me refiero al, me refería al, digo,
    decía, preguntaba por, más bien
  pt: quis dizer, eu quis dizer, queria dizer, quero dizer, me refiro a, me referia a, estou falando de,
    estava falando de, digo, na verdade
  sk: myslel som, myslela som, myslím, mal som na mysli, mala som na mysli, pýtam sa na, pýtal som sa na,
    pýtala som sa na, vlastne, skôr
  fr: je voulais dire, non je voulais dire, je veux dire, je parle de, je parlais de, je pensais à, plutôt
  ja: のことです, のことでした, の話です, の話でした, の場合でした, のつもりでした, の方です, のほうです, の間違いです, 聞きたいのは

it:
  en: it, its, it's, that, this, that one, this one, them, they, these, those, there,
    ask for more, request more, get more
  es: lo, le, eso, esto, ese, este, ello, su, ahí, allí, *arlo, *erlo, *irlo, *alo, *arle, *arla, *arlos,
    pido más, pedir más
  pt: ele, ela, elas, dele, dela, nele, nela, lo, isso, isto, disso, nisso, esse, este, eles, lá, como o, eu o,
    peço mais, pedir mais
  sk: ju, ho, jej, jeho, ňu, nej, ňou, ňom, ich, to, toho, tom, tým, toto, tú, túto, tam,
    požiadam o viac, požiadať o viac
  fr: ça, cela, ceci, il, elle, ils, elles, son, sa, celui-ci, celui-là, comment le, comment l, comment la, je le, je l,
    puis-je le, puis-je l, peux le, peux l, on le, on l, pour le, pour l, veux le, veux l,
    j'en, en demander, en avoir
  ja: それ, これ, あれ, その, この, そいつ, そちら, そこ, さっきの

that_job:
  en: that job, this job, the job, same job, the same job
  es: ese trabajo, este trabajo, el trabajo, del trabajo, ese job, este job, el job, mismo trabajo
  pt: esse job, este job, o job, do job, desse job, deste job, nesse job, esse trabalho, este trabalho, mesmo job
  sk: tú úlohu, túto úlohu, tá úloha, táto úloha, tej úlohy, tejto úlohy, tej úlohe, ten job, tento job, toho jobu
  fr: ce job, le job, du job, cette tâche, ce travail, ce calcul, même job
  ja: そのジョブ, このジョブ, あのジョブ, さっきのジョブ, 同じジョブ

job:
  en: job, jobs
  es: trabajo, trabajos, job, jobs, tarea
  pt: job, jobs, trabalho, trabalhos, tarefa
  sk: úloha, úlohu, úlohy, úlohe, úlohou, úloh, job, jobu, joby
  fr: job, jobs, tâche, tâches, travail, travaux
  ja: ジョブ, job

other:
  en: all, every, everything, another, other, others, new, in general, a job, my jobs
  es: todos, todas, todo, otro, otra, otros, nuevo, nueva, en general, un trabajo
  pt: todos, todas, tudo, outro, outra, outros, novo, nova, em geral, um job
  sk: všetky, všetko, všetkých, inú, iná, iné, iný, novú, nová, nový, všeobecne
  fr: tous, toutes, tout, autre, autres, nouveau, nouvelle, en général, un job
  ja: すべて, 全て, 全部, 一括, 別の, 他の, ほかの, 新しい, 一般的

partition:
  en: partition, partitions, queue
  es: partición, particiones, cola
  pt: partição, partições, fila
  sk: partícia, partícii, partíciu, partície, partíciou, front, fronte, fronta, frontu, oddiel, oddiele
  fr: partition, partitions, file, queue
  ja: パーティション, パーテーション, キュー

asking:
  en: how, why, what, what's, when, where, which, how come, how long, how much, how many, fix, solve, resolve, mean,
    means, happened, happening, going on, what's wrong, what is wrong, went wrong
  es: cómo, por qué, porque, qué, cuándo, dónde, cuál, cuánto, cuánta, cuántos, arreglo, arreglar, arreglarlo,
    soluciono, solucionar, solucionarlo, resuelvo, resolver, significa, pasó, pasa
  pt: como, por que, porque, porquê, o que, quando, onde, qual, quanto, quanta, quantos, resolvo, resolver, corrijo,
    corrigir, conserto, consertar, arrumo, significa, aconteceu, houve
  sk: ako, prečo, čo, kedy, kde, kam, ktorý, aký, aká, koľko, ako dlho, opravím, opraviť, vyriešim, vyriešiť, znamená, stalo
  fr: comment, pourquoi, quoi, que faire, qu'est-ce que, quand, où, quel, quelle, combien, corriger, corrige,
    réparer, résoudre, régler, signifie, veut dire
  ja: どう, どうやって, どうすれば, どうしたら, どうして, どのように, なぜ, 何故, なんで, 何, なに, いつ, どこ, どれくらい, どのくらい, 方法, やり方, 仕方,
    には, 理由, 原因, 直す, 直し方, 直せ, 対処, 対処法

filler:
  en: a, an, the, i, me, my, you, we, is, are, was, be, am, do, does, did, can, could, would, should, will, may,
    to, of, at, about, from, if, or, please, pls, plz, ok, okay, k, alright, right, fine, good, well, oh, ah,
    hm, hmm, um, now, just, still, really, very, much, a bit, a little, some, again, actually, sorry, want,
    need, like, tell, give, show, say, get, have, has, use, using, instead, one, number, option, that's, thats,
    either, too, i'm, i'd, don't, doesn't, mate, man, hpchelp,
    is there, are there
  es: el, la, los, las, un, una, de, del, al, a, para, por, sobre, que, yo, me, mi, te, se, es, está, son, hay, o, puedo,
    puede, puedes, podrías, debo, hago, hacer, quiero, necesito, tengo, dame, dime, dar, darme, va, por favor,
    porfa, ok, vale, bueno, bien, pues, ah, ahora, ya, aún, todavía, muy, mucho, un poco, perdón, número, opción,
    uso, usar, caso,
    o sea
  pt: o, a, os, as, um, uma, de, do, da, no, ao, para, pra, por, sobre, que, eu, me, meu, minha, você, se, está, tá, são,
    tem, ou, posso, pode, poderia, devo, faço, fazer, quero, preciso, tenho, dê, dar, vai, por favor, pfv, ok,
    certo, beleza, blz, bom, bem, ah, aí, agora, já, ainda, muito, um pouco, desculpa, número, opção, usar, caso
  sk: ja, mi, ma, môj, moja, moju, sa, si, je, sú, som, bude, by, o, do, z, s, so, pri, k, alebo, môžem, môžeš, môžete, mám,
    dá, chcem, potrebujem, robiť, urobiť, povedz, povedzte, daj, dajte, ukáž, prosím, ok, dobre, fajn, no, aha,
    teraz, už, ešte, stále, veľmi, pekne, trochu, prepáč, číslo, možnosť, prípade,
    teda
  fr: le, la, les, l, un, une, de, d, du, des, à, au, en, pour, par, que, qu, je, j, me, m, moi, mon, ma, tu, vous, on, se, s, ce,
    c, est, est-ce, ai, t, y, ne, n'est, n'a, va, peux, puis, peut, pouvez, dois, fais, faire, veux, voudrais, donne,
    donnez, dire, s'il vous plaît, s'il te plaît, svp, stp, ok, d'accord, bon, bien, ah, euh, maintenant, encore,
    très, un peu, désolé, pardon, numéro, option, cas
  ja: を, が, に, で, と, の, も, か, ね, よ, な, です, ですか, でした, ます, ますか, ました, ください, 下さい, お願いします, お願い, 教えて, 知りたい, したい,
    たい, する, して, します, すれば, できる, できます, いい, 良い, よい, について, んです, のです, でしょうか, ちょっと, 少し, とても, 本当に, まだ, 今, 私,
    すみません, えっと, ok, オーケー, 番, 番目, つ目,
    やっぱり, やはり, とりあえず

on_job:
  - answer: cancel-job
    words:
      en: cancel, kill, stop, delete, remove, abort, terminate, rid, drop, scancel, qdel
      es: cancelo, cancelar*, cancela, cancélalo, mato, matar*, mátalo, detengo, detener*, paro, parar*, borro,
        borrar*, elimino, eliminar*, quito, quitar*, anulo, anular*, abortar*, scancel, qdel
      pt: cancelo, cancelar, cancela, cancele, mato, matar, mata, paro, parar, apago, apagar, removo, remover,
        excluo, excluir, deletar, abortar, encerro, encerrar, interromper, scancel, qdel
      sk: zruším, zrušiť, zruš, zruší, zastavím, zastaviť, zabijem, zabiť, ukončím, ukončiť, zmažem, zmazať,
        vymažem, vymazať, odstránim, odstrániť, scancel, qdel
      fr: annule, annuler, tue, tuer, arrête, arrêter, stoppe, stopper, supprime, supprimer, retire, retirer,
        interrompre, scancel, qdel
      ja: キャンセル, 取り消, 取消, 止め, 停止, 中止, 削除, 消す, 消し, 消せ, やめ, scancel, qdel
  - answer: job-held
    words:
      en: hold, release, unhold, pause
      es: retengo, retener*, libero, liberar*, pauso, pausar*
      pt: retenho, reter, segurar, libero, liberar, libera, pauso, pausar
      sk: pozdržím, pozdržať, uvoľním, uvoľniť, pozastavím, pozastaviť
      fr: retenir, retiens, libère, libérer, débloque, débloquer
      ja: 保留, 解除, ホールド
  - answer: modify-job
    words:
      en: change, modify, edit, move, extend, shorten, update
      es: cambio, cambiar*, modifico, modificar*, muevo, mover*, extiendo, extender*, alargar*, ampliar*
      pt: mudo, mudar, altero, alterar, modifico, modificar, movo, mover, estendo, estender
      sk: zmením, zmeniť, upravím, upraviť, presuniem, presunúť, predĺžim, predĺžiť
      fr: change, changer, modifie, modifier, déplace, déplacer, prolonge, prolonger
      ja: 変更, 変え, 延長, 延ば, 移動, 移す
  - answer: job-pending
    words:
      en: start, begin, wait, waiting
      es: empieza, empezar*, comienza, comenzar*, arranca, arrancar*, espera, esperar
      pt: começa, começar, inicia, iniciar, espera, esperar
      sk: spustí, začne, čaká, čakať
      fr: démarre, démarrer, démarrera, commence, commencer, commencera, attend, attendre
      ja: 始ま, 開始, 待
  - answer: job-output
    words:
      en: output, log, logs, results
      es: salida, log, logs, resultados
      pt: saída, log, logs, resultados
      sk: výstup, log, logy, výsledky
      fr: sortie, log, logs, résultats
      ja: 出力, ログは, ログを, 結果
