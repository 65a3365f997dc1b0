symptoms:
  en: no, not, missing, empty, nothing, can't, cant, cannot, didn't, doesn't, never, gone, lost, blank, disappear*
  es: no, vací*, falta*, nada, ningún, ninguna, sin, desapare*
  pt: não, vazi*, falta*, nada, nenhum*, sem, sumiu, desapare*
  sk: chýb*, prázdn*, nič, žiadn*, nie, nev*, nen*, nem*, nez*, zmizl*, zmizol
  fr: pas, vide*, manqu*, rien, aucun*, absent*, introuvable, disparu*
  ja: ない, ません, 空, 消え, されず
probes: [jobs, accounting, quota]
steps:
  - ask:
      en: Is the job still waiting in the queue?
      es: ¿Sigue el trabajo esperando en la cola?
      pt: O job ainda está esperando na fila?
      sk: Čaká úloha ešte vo fronte?
      fr: Le job attend-il encore dans la file ?
      ja: ジョブはまだキューで待機中ですか？
    command: squeue --me
    pbs_command: qstat -u $USER
    say:
      en: Nothing is lost. There is no output until the job starts.
      es: No se ha perdido nada. No hay salida hasta que el trabajo empieza.
      pt: Nada se perdeu. Não há saída até o job começar.
      sk: Nič sa nestratilo. Kým sa úloha nespustí, výstup neexistuje.
      fr: Rien n'est perdu. Il n'y a pas de sortie tant que le job n'a pas démarré.
      ja: 何も失われていません。ジョブが始まるまで出力はできません。
    answer: job-pending
    ruled_out_by: [job-running, job-completed, job-failed, job-time-limit, job-out-of-memory, job-log-unopened]
  - scheduler: pbs
    ask:
      en: Is the job still running?
      es: ¿Sigue el trabajo en ejecución?
      pt: O job ainda está rodando?
      sk: Beží úloha ešte?
      fr: Le job tourne-t-il encore ?
      ja: ジョブはまだ実行中ですか？
    say:
      en: PBS usually delivers the output only when the job ends. To follow a run, have the script write to shared storage.
      es: PBS suele entregar la salida solo al terminar el trabajo. Para seguirla, haz que el script escriba en el almacenamiento compartido.
      pt: O PBS costuma entregar a saída só quando o job termina. Para acompanhá-la, faça o script gravar no armazenamento compartilhado.
      sk: PBS zvyčajne doručí výstup až po skončení úlohy. Ak ho chcete sledovať, nech skript zapisuje na zdieľané úložisko.
      fr: PBS ne livre en général la sortie qu'à la fin du job. Pour la suivre, faites écrire le script sur le stockage partagé.
      ja: PBSは通常、ジョブの終了時に出力を届けます。実行中に見るには、スクリプトから共有ストレージに書き出してください。
    ruled_out_by: [job-completed, job-failed, job-time-limit, job-out-of-memory]
  - ask:
      en: Does the file exist, but stay empty or lag behind?
      es: ¿Existe el archivo, pero está vacío o va con retraso?
      pt: O arquivo existe, mas fica vazio ou atrasado?
      sk: Súbor existuje, ale je prázdny alebo zaostáva?
      fr: Le fichier existe-t-il, mais vide ou en retard ?
      ja: ファイルはあるものの、空のままか、更新が遅れていますか？
    say:
      en: The program probably buffers its output. Use `python -u`, or `stdbuf -oL ./my_program` for most C programs.
      es: Seguramente el programa guarda su salida en un búfer. Usa `python -u`, o `stdbuf -oL ./my_program` para casi todo programa en C.
      pt: O programa provavelmente guarda a saída em buffer. Use `python -u`, ou `stdbuf -oL ./my_program` para a maioria dos programas em C.
      sk: Program si výstup zrejme drží vo vyrovnávacej pamäti. Použite `python -u`, pri väčšine programov v C `stdbuf -oL ./my_program`.
      fr: Le programme garde sans doute sa sortie en tampon. Utilisez `python -u`, ou `stdbuf -oL ./my_program` pour la plupart des programmes en C.
      ja: プログラムが出力をバッファしているようです。`python -u` を使うか、Cのプログラムなら多くの場合 `stdbuf -oL ./my_program` が効きます。
    ruled_out_by: [job-log-unopened]
  - ask:
      en: Is your disk quota full?
      es: ¿Está llena tu cuota de disco?
      pt: Sua cota de disco está cheia?
      sk: Máte plnú diskovú kvótu?
      fr: Votre quota disque est-il plein ?
      ja: ディスクのクォータが満杯ですか？
    command: hpchelp doctor quota
    say:
      en: With no room, the output stays empty or is never made. Free some space, and submit the job again.
      es: Sin espacio, la salida queda vacía o no llega a crearse. Libera espacio y envía el trabajo de nuevo.
      pt: Sem espaço, a saída fica vazia ou nem é criada. Libere espaço e submeta o job de novo.
      sk: Bez voľného miesta zostane výstup prázdny alebo vôbec nevznikne. Uvoľnite miesto a odošlite úlohu znova.
      fr: Sans place, la sortie reste vide ou n'est jamais créée. Libérez de la place et soumettez le job à nouveau.
      ja: 空きがないと、出力は空のままか、作られません。空きを作ってから再投入してください。
    answer: free-disk-space
    confirmed_by: [quota-full, quota-grace-expired, filesystem-full]
    checked_by: quota
  - ask:
      en: Does the script send its output (`-o`, `-e`) to a directory that did not exist, or to a path with `~` or `$HOME`?
      es: ¿Manda el script su salida (`-o`, `-e`) a un directorio que no existía, o a una ruta con `~` o `$HOME`?
      pt: O script manda a saída (`-o`, `-e`) para um diretório que não existia, ou para um caminho com `~` ou `$HOME`?
      sk: Posiela skript výstup (`-o`, `-e`) do adresára, ktorý neexistoval, alebo na cestu s `~` či `$HOME`?
      fr: Le script envoie-t-il sa sortie (`-o`, `-e`) vers un répertoire qui n'existait pas, ou un chemin avec `~` ou `$HOME` ?
      ja: 出力先（`-o`、`-e`）が、存在しないディレクトリか、`~` や `$HOME` を含むパスになっていますか？
    say:
      en: Create the directory before you submit, and write its path in full. `hpchelp check job.sh` looks for both mistakes.
      es: Crea el directorio antes de enviarlo y escribe su ruta completa. `hpchelp check job.sh` busca ambos errores.
      pt: Crie o diretório antes de submeter e escreva o caminho completo. `hpchelp check job.sh` procura os dois erros.
      sk: Adresár vytvorte pred odoslaním a cestu napíšte celú. `hpchelp check job.sh` hľadá obe chyby.
      fr: Créez le répertoire avant de soumettre, et écrivez son chemin en entier. `hpchelp check job.sh` cherche ces deux erreurs.
      ja: 投入前にディレクトリを作り、パスは省略せずに書いてください。`hpchelp check job.sh` でどちらも確認できます。
    confirmed_by: [job-log-unopened]
  - ask:
      en: This prints where the job worked. Is the output there, and not where you looked?
      es: Esto muestra dónde trabajó. ¿Está la salida ahí, y no donde buscaste?
      pt: Isto mostra onde o job trabalhou. A saída está lá, e não onde você procurou?
      sk: Toto vypíše, kde úloha pracovala. Je výstup tam, a nie tam, kde ste ho hľadali?
      fr: Ceci indique où le job a travaillé. La sortie est-elle là, et non où vous cherchiez ?
      ja: 次でジョブの作業場所が分かります。出力は、探した場所ではなくそこにありますか？
    command: sacct -X -P -j <jobid> -o WorkDir
    pbs_command: qstat -xfw <jobid> | grep _Path
    say:
      en: Output goes to the directory that you submit from, unless the script names another.
      es: La salida va al directorio desde el que envías, salvo que el script indique otro.
      pt: A saída vai para o diretório de onde você submete, a menos que o script indique outro.
      sk: Výstup ide do adresára, z ktorého úlohu odosielate, ak skript neurčí iný.
      fr: La sortie va dans le répertoire d'où vous soumettez, sauf si le script en désigne un autre.
      ja: スクリプトで指定しない限り、出力は投入したディレクトリに作られます。
  - scheduler: pbs
    ask:
      en: Did PBS send a mail with `Post job file processing error` or `Unable to copy file`?
      es: ¿Envió PBS un correo con `Post job file processing error` o `Unable to copy file`?
      pt: O PBS mandou um e-mail com `Post job file processing error` ou `Unable to copy file`?
      sk: Poslal PBS e-mail s `Post job file processing error` alebo `Unable to copy file`?
      fr: PBS a-t-il envoyé un courriel avec `Post job file processing error` ou `Unable to copy file` ?
      ja: PBSから `Post job file processing error` や `Unable to copy file` というメールが届きましたか？
    say:
      en: The node could not copy the output back, and probably still has it. `hpchelp doctor copy-back` tests why.
      es: El nodo no pudo devolver la salida, y seguramente aún la tiene. `hpchelp doctor copy-back` comprueba por qué.
      pt: O nó não conseguiu copiar a saída de volta e provavelmente ainda a tem. `hpchelp doctor copy-back` testa o motivo.
      sk: Uzol nedokázal skopírovať výstup späť a zrejme ho ešte má. Príčinu otestuje `hpchelp doctor copy-back`.
      fr: Le nœud n'a pas pu recopier la sortie, et l'a sans doute encore. `hpchelp doctor copy-back` cherche pourquoi.
      ja: ノードが出力を書き戻せず、おそらくまだノード上に残っています。`hpchelp doctor copy-back` で原因を調べられます。
    answer: pbs-post-job-error
    confirmed_by: [output-undelivered, output-delayed]
