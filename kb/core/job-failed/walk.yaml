symptoms:
  en: fail*, crash*, die, died, dies, dying, killed, stopped, abort*, went wrong
  es: fall*, muri*, muere, muerto, cae, cayó, caído, petó, abort*
  pt: falh*, morre*, caiu, cai, quebr*, abort*, deu erro
  sk: zlyh*, spadl*, padá, padaj*, havarov*, zomrel*, chybou
  fr: échou*, échec, plant*, crash*, mort, meurt, tué
  ja: 失敗, 落ち, 異常終了, 死ん, 止ま, こけ, コケ
probes: [jobs, accounting, quota]
steps:
  - ask:
      en: Run this. Does it, or the end of the job's log, say that memory ran out (`OUT_OF_MEMORY`, `oom-kill`, `Killed`)?
      es: Ejecuta esto. ¿Dice, o dice el final del log, que se agotó la memoria (`OUT_OF_MEMORY`, `oom-kill`, `Killed`)?
      pt: Execute isto. A saída, ou o fim do log, diz que faltou memória (`OUT_OF_MEMORY`, `oom-kill`, `Killed`)?
      sk: Spustite toto. Hovorí výpis alebo koniec logu, že došla pamäť (`OUT_OF_MEMORY`, `oom-kill`, `Killed`)?
      fr: Lancez ceci. Le résultat, ou la fin du log, parle-t-il d'un manque de mémoire (`OUT_OF_MEMORY`, `oom-kill`, `Killed`) ?
      ja: 次を実行してください。その出力かログの末尾に、メモリ不足（`OUT_OF_MEMORY`、`oom-kill`、`Killed`）が出ていますか？
    command: sacct -j <jobid> -o JobID%18,State%20,ExitCode,Elapsed,Timelimit
    pbs_command: qstat -xfw <jobid> | grep -E 'Exit_status|comment|walltime|mem'
    say:
      en: The job needed more memory than it asked for. Ask for more, and submit it again.
      es: El trabajo necesitaba más memoria de la que pidió. Pide más y envíalo de nuevo.
      pt: O job precisava de mais memória do que pediu. Peça mais e submeta de novo.
      sk: Úloha potrebovala viac pamäte, než žiadala. Požiadajte o viac a odošlite ju znova.
      fr: Le job avait besoin de plus de mémoire qu'il n'en demandait. Demandez-en plus et soumettez-le à nouveau.
      ja: 要求した量より多くのメモリが必要でした。要求を増やして再投入してください。
    answer: out-of-memory
    confirmed_by: [job-out-of-memory]
    ruled_out_by: [job-time-limit, job-completed, job-cancelled]
  - ask:
      en: Did it run for as long as its time limit (`TIMEOUT`, `DUE TO TIME LIMIT`, `walltime`)?
      es: ¿Duró tanto como su límite de tiempo (`TIMEOUT`, `DUE TO TIME LIMIT`, `walltime`)?
      pt: Ele rodou até o limite de tempo (`TIMEOUT`, `DUE TO TIME LIMIT`, `walltime`)?
      sk: Bežala až do svojho časového limitu (`TIMEOUT`, `DUE TO TIME LIMIT`, `walltime`)?
      fr: A-t-il tourné jusqu'à sa limite de temps (`TIMEOUT`, `DUE TO TIME LIMIT`, `walltime`) ?
      ja: 制限時間いっぱいまで実行されましたか（`TIMEOUT`、`DUE TO TIME LIMIT`、`walltime`）？
    say:
      en: It ran out of time. Ask for more, or save checkpoints and continue in another job.
      es: Se le acabó el tiempo. Pide más, o guarda checkpoints y continúa en otro trabajo.
      pt: O tempo acabou. Peça mais, ou salve checkpoints e continue em outro job.
      sk: Vypršal jej čas. Požiadajte o viac, alebo ukladajte checkpointy a pokračujte v ďalšej úlohe.
      fr: Il a manqué de temps. Demandez-en plus, ou enregistrez des checkpoints et continuez dans un autre job.
      ja: 時間切れです。制限時間を延ばすか、チェックポイントを保存して別のジョブで続けてください。
    answer: time-limit
    confirmed_by: [job-time-limit]
    ruled_out_by: [job-out-of-memory, job-failed, job-command-not-found, job-segfault, job-completed, job-cancelled]
  - ask:
      en: Was it ended from outside (`NODE_FAIL`, `PREEMPTED`, or cancelled by someone else)?
      es: ¿Lo terminaron desde fuera (`NODE_FAIL`, `PREEMPTED`, o cancelado por otra persona)?
      pt: Ele foi encerrado de fora (`NODE_FAIL`, `PREEMPTED`, ou cancelado por outra pessoa)?
      sk: Bola ukončená zvonka (`NODE_FAIL`, `PREEMPTED`, alebo ju zrušil niekto iný)?
      fr: A-t-il été arrêté de l'extérieur (`NODE_FAIL`, `PREEMPTED`, ou annulé par quelqu'un d'autre) ?
      ja: 外部から止められましたか（`NODE_FAIL`、`PREEMPTED`、または他の人によるキャンセル）？
    say:
      en: Then your script is probably fine. After a node failure or preemption, submit it again. If staff cancelled it, ask them why first.
      es: Entonces tu script seguramente está bien. Tras un fallo de nodo o un desalojo, envíalo de nuevo. Si lo canceló soporte, pregunta antes por qué.
      pt: Então seu script provavelmente está certo. Após falha de nó ou preempção, submeta de novo. Se o suporte o cancelou, pergunte antes o motivo.
      sk: Váš skript je potom asi v poriadku. Po výpadku uzla alebo preempcii úlohu odošlite znova. Ak ju zrušila podpora, najprv sa opýtajte prečo.
      fr: Votre script n'est alors sans doute pas en cause. Après une panne de nœud ou une préemption, soumettez-le à nouveau. Si le support l'a annulé, demandez d'abord pourquoi.
      ja: その場合、スクリプトにはおそらく問題ありません。ノード障害やプリエンプションなら再投入してください。サポートによるキャンセルなら、先に理由を尋ねてください。
    answer: job-preempted
    confirmed_by: [job-node-failure, job-preempted, job-cancelled-by-other]
    ruled_out_by: [job-out-of-memory, job-time-limit, job-failed, job-command-not-found, job-segfault, job-completed, job-cancelled]
  - ask:
      en: Does the log say `command not found`, or is the exit code 127?
      es: ¿Dice el log `command not found`, o el código de salida es 127?
      pt: O log diz `command not found`, ou o código de saída é 127?
      sk: Je v logu `command not found`, alebo je návratový kód 127?
      fr: Le log dit-il `command not found`, ou le code de sortie est-il 127 ?
      ja: ログに `command not found` とあるか、終了コードが127ですか？
    say:
      en: The job could not find a program. Load its module, or activate its environment, inside the job script.
      es: El trabajo no encontró un programa. Carga su módulo o activa su entorno dentro del script del trabajo.
      pt: O job não achou um programa. Carregue o módulo ou ative o ambiente dentro do script do job.
      sk: Úloha nenašla program. Načítajte jeho modul alebo aktivujte prostredie priamo v skripte úlohy.
      fr: Le job n'a pas trouvé un programme. Chargez son module ou activez son environnement dans le script de job.
      ja: プログラムが見つかりませんでした。ジョブスクリプトの中でモジュールを読み込むか、環境を有効にしてください。
    answer: command-not-found
    confirmed_by: [job-command-not-found]
    ruled_out_by: [job-out-of-memory, job-time-limit, job-segfault]
  - ask:
      en: Is your disk quota full, or does the log say `No space left` or `quota exceeded`?
      es: ¿Está llena tu cuota de disco, o dice el log `No space left` o `quota exceeded`?
      pt: Sua cota de disco está cheia, ou o log diz `No space left` ou `quota exceeded`?
      sk: Máte plnú diskovú kvótu, alebo je v logu `No space left` či `quota exceeded`?
      fr: Votre quota disque est-il plein, ou le log dit-il `No space left` ou `quota exceeded` ?
      ja: クォータが満杯か、ログに `No space left` や `quota exceeded` とありますか？
    say:
      en: A job that cannot write fails, often without a message. Free some space, and submit it again.
      es: Un trabajo que no puede escribir falla, a menudo sin mensaje. Libera espacio y envíalo de nuevo.
      pt: Um job que não consegue gravar falha, muitas vezes sem mensagem. Libere espaço e submeta de novo.
      sk: Úloha, ktorá nemôže zapisovať, zlyhá, často bez hlásenia. Uvoľnite miesto a odošlite ju znova.
      fr: Un job qui ne peut pas écrire échoue, souvent sans message. Libérez de la place et soumettez-le à nouveau.
      ja: 書き込めないジョブは、多くの場合メッセージなしで失敗します。空きを作ってから再投入してください。
    answer: free-disk-space
    confirmed_by: [quota-full, quota-grace-expired, filesystem-full]
    checked_by: quota
  - ask:
      en: Is the log missing or empty?
      es: ¿Falta el log o está vacío?
      pt: O log não existe ou está vazio?
      sk: Chýba log, alebo je prázdny?
      fr: Le log est-il absent ou vide ?
      ja: ログがない、または空ですか？
    say:
      en: The job may not have been able to open it. Create the log's directory before you submit; `hpchelp check job.sh` looks for this.
      es: Puede que el trabajo no pudiera abrirlo. Crea el directorio del log antes de enviarlo; `hpchelp check job.sh` lo comprueba.
      pt: Talvez o job não tenha conseguido abri-lo. Crie o diretório do log antes de submeter; `hpchelp check job.sh` verifica isso.
      sk: Úloha ho možno nedokázala otvoriť. Adresár logu vytvorte pred odoslaním; overí to `hpchelp check job.sh`.
      fr: Le job n'a peut-être pas pu l'ouvrir. Créez le répertoire du log avant de soumettre ; `hpchelp check job.sh` le vérifie.
      ja: ジョブがログを開けなかった可能性があります。投入前にログのディレクトリを作ってください。`hpchelp check job.sh` で確認できます。
    answer: job-output
    confirmed_by: [job-log-unopened, output-undelivered]
  - ask:
      en: Does the log hold an error from your own program?
      es: ¿Hay en el log un error de tu propio programa?
      pt: O log traz um erro do seu próprio programa?
      sk: Je v logu chyba z vášho vlastného programu?
      fr: Le log contient-il une erreur de votre propre programme ?
      ja: ログに、プログラム自身のエラーが出ていますか？
    say:
      en: The first error is usually the cause. Paste it here, or type `explain` and the log's name.
      es: El primer error suele ser la causa. Pégalo aquí, o escribe `explain` y el nombre del log.
      pt: O primeiro erro costuma ser a causa. Cole-o aqui, ou digite `explain` e o nome do log.
      sk: Príčinou býva prvá chyba. Vložte ju sem, alebo napíšte `explain` a názov logu.
      fr: La première erreur est en général la cause. Collez-la ici, ou tapez `explain` suivi du nom du log.
      ja: 多くの場合、最初のエラーが原因です。ここに貼り付けるか、`explain` に続けてログの名前を入力してください。
    confirmed_by: [job-failed, job-segfault, job-signal, job-hidden-error, log-error, log-unknown-failure]
