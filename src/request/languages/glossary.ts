/**
 * Code is mostly named in English. Before each colon are the English words to search for; after it, the starts of
 * Portuguese, Spanish and other English words that mean the same. Words that begin alike in all need no entry.
 */
export const GLOSSARY = `
  add: adicion agreg anad|address: endere direccion|agent: agente|answer reply response: respost respuest respond
  argument: parametr|backoff retry: retent reintent tentativ|block: bloque|body: corpo cuerpo|browser: navegador
  budget limit: orcament presupuest|bug error: erro fallo|build bundle: compil constru empacot empaquet|button: botao boton
  call: chamad llamad chama llama|cart: carrinho carrito|change: mudanc cambio alterac|chart plot: grafic|check: verific cheq comprob
  choose select: escolh elig eleg|clean: limp|close: fech cierr cerr|color colour: cor cores|column: colun|command: comando
  compress zip: compact comprim|confidence: confianc confianz|config setting: configurac ajuste|connect: conex conect
  consent confirm: consent|cost price: cust costo coste preco precio|count: conta cuenta|create: cria crea|customer: client
  dark theme: escur oscur|database: banco|date: data datas fecha|default: padrao defecto predetermin|delete remove: apag borr elimin exclu
  dependencies: dependenc deps|design: disen|download fetch: baix descarg|draw: desenh dibuj|email: correo|empty: vazi vaci
  encoding: codificac|engines: node|environment env: ambiente entorno|example: exempl ejempl|exit: saida salida|extend: estend extend
  fail failure: falh fall|field: campo|file: arquivo archivo fichero|filter: filtr|folder directory: pasta carpeta diretori
  format: formato|function: func|grade grader: nota calific corrig|graph: grafo|guard: guarda guardia|header: cabecalh encabezad cabecer
  help: ajuda ayuda|hide mask redact: escond ocult mascar enmascar censur redact scrub obfusc|history: histori|input: entrada|install: instal
  interval: intervalo|job task: tarefa tarea trabalh trabaj|key: chave clave llave tecla|keyboard key shortcut: teclado atalho atajo shortcut hotkey
  kill stop: mata encerr deten termin|language: idioma lingua lenguaje|length: comprimento longitud|license: licenc licence|limit max: limite maxim
  line: linha linea|link: enlace|list: lista|load: carreg carg|lock: trava|log: registro|login auth: autentic sesion|loop: laco bucle
  memory: memoria|merge: junt mescl fusion|message: mensag mensaj|min: minim|model: modelo|name: nome nombre|network: rede|node: nodo
  number: numero|open: abr|option flag: opcao opcoes opcion|order: pedido|output: saida salida|package: pacote paquete|page: pagina
  parse: parse analis analiz interpret|password secret: senha contrasen segred secret|path: caminho ruta|pattern: padroes patron
  payment: pagament pago|policy: politic|port: porta puerto|print: imprim|process: proces|progress: progres|queue: fila cola|quote: aspas comilla
  random seed: aleator sement semill|rate: taxa tasa|read: leit lect ler leer|record: grav registr|report: relatori informe reporte
  request: requisic peticion solicit|require: exig requer requier|risk: risco riesgo|route: rota ruta|row: linha fila|rule: regra regla|run: execu ejecu roda corr
  safety security: seguranc seguridad|sample: amostr muestr|save write: salv guard grav|schema: esquema|score: pontu puntu|screen: tela pantalla
  screenshot: captura|search: busca busqued pesquis|send: envi mand|server: servidor|shop: loja tienda|size: tamanho tamano|sort order: orden
  speed: velocid rapid|split: divid divis separ|start: inici comec empez|state status: estado|step: passo paso etapa|store: armazen almacen
  style: estilo|summary: resum|table: tabela tabla|target: alvo objetivo|test: teste prueba|text: texto|theme: tema|thread: hilo
  time: tempo tiempo|timeout: expira|tool: ferrament herramient|trace: traza rastro|train: trein entren|type: tipo
  unpack gunzip decompress: descompact descomprim unzip|update: atualiz actualiz|upload: subir|user: usuari|value: valor|version: versao
  viewer: visualizador visor|wait: esper|warning: aviso advert|weight: peso|width: largura ancho|word: palavr palabr|worker: trabalhador trabajador
  workspace: espaco espacio|write: escrev escrib escrit`;
